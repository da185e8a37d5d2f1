# Keeps a number of arenas running, each a sortie-server on ports of its own.
#
#   nomad job run -var arenas=4 arenas.nomad.hcl
#   nomad service info sortie-arena

variable "arenas" {
  type    = number
  default = 2
}

variable "flags" {
  description = "More flags for sortie-server."
  type        = list(string)
  default     = []
}

variable "web" {
  description = "Whether each arena also serves the browser client, on a TCP port of its own."
  type        = bool
  default     = false
}

variable "directory" {
  description = "A sortie-directory at which each arena registers, so that players can find its port."
  type        = string
  default     = ""
}

variable "listed" {
  description = "Whether the arenas appear in that directory's list, or are joined only by invite."
  type        = bool
  default     = true
}

variable "bin_dir" {
  description = "Where sortie-server is on every node."
  type        = string
  default     = "/usr/bin"
}

variable "state_dir" {
  description = "The server's key, scores, bans and control sockets. A node's arenas share it."
  type        = string
  default     = "/var/lib/sortie-arenas"
}

variable "user" {
  type    = string
  default = "nobody"
}

variable "cpu_mhz" {
  description = "Reserved for each arena, which uses one core at most."
  type        = number
  default     = 500
}

variable "memory_mb" {
  type    = number
  default = 256
}

job "sortie-arenas" {
  type = "service"

  spread {
    attribute = "${node.unique.id}"
  }

  update {
    max_parallel     = 1
    min_healthy_time = "5s"
    auto_revert      = true
  }

  group "arena" {
    count = var.arenas

    network {
      port "game" {}
      port "http" {}

      dynamic "port" {
        for_each = var.web ? ["web"] : []
        labels   = [port.value]
        content {}
      }
    }

    # Start it again in place, on the same ports; if that keeps failing, Nomad tries another node.
    restart {
      attempts = 3
      interval = "5m"
      delay    = "2s"
      mode     = "fail"
    }

    task "state-dir" {
      driver = "raw_exec"

      lifecycle {
        hook = "prestart"
      }

      config {
        command = "install"
        args    = ["-d", "-m", "0700", "-o", var.user, var.state_dir]
      }

      resources {
        cpu    = 20
        memory = 32
      }
    }

    task "server" {
      driver       = "raw_exec"
      user         = var.user
      kill_signal  = "SIGTERM"
      kill_timeout = "5s"

      # Nodes may share a key, and then only this number tells their arenas' invites apart.
      template {
        data        = "INVITE_NUMBER={{ env \"NOMAD_ALLOC_INDEX\" | parseInt | add 1 }}"
        destination = "local/invite.env"
        env         = true
      }

      config {
        command = "${var.bin_dir}/sortie-server"
        args = concat([
          "--name", "Arena ${NOMAD_ALLOC_INDEX}",
          "--bind", "${NOMAD_IP_game}",
          "--port", "${NOMAD_PORT_game}",
          "--http", "${NOMAD_ADDR_http}",
          "--state-dir", var.state_dir,
          "--invite-number", "$${INVITE_NUMBER}",
        ], var.web ? ["--web", "${NOMAD_ADDR_web}"] : [],
        var.directory != "" ? ["--directory", var.directory, "--listed=${var.listed}"] : [], var.flags)
      }

      resources {
        cpu    = var.cpu_mhz
        memory = var.memory_mb
      }

      service {
        name     = "sortie-arena"
        provider = "nomad"
        port     = "game"

        check {
          name     = "main loop"
          type     = "http"
          port     = "http"
          path     = "/healthz"
          interval = "3s"
          timeout  = "2s"

          check_restart {
            limit = 3
            grace = "10s"
          }
        }
      }

      service {
        name     = "sortie-metrics"
        provider = "nomad"
        port     = "http"
      }

      dynamic "service" {
        for_each = var.web ? ["web"] : []
        content {
          name     = "sortie-web"
          provider = "nomad"
          port     = service.value
        }
      }
    }
  }
}
