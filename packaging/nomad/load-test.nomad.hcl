# Loads one server from several nodes at once, and merges their reports.
#
#   nomad job run -var server=HOST:PORT -var workers=4 -var bots=250 load-test.nomad.hcl
#   nomad alloc logs -job -group merge sortie-load-test > report.json

variable "server" {
  description = "HOST:PORT of a server of your own. Its max-per-address must be at least `bots`."
  type        = string
}

variable "workers" {
  description = "How many nodes run bots."
  type        = number
  default     = 2
}

variable "bots" {
  description = "On each worker."
  type        = number
  default     = 100
}

variable "duration_s" {
  type    = number
  default = 60
}

variable "wait_s" {
  description = "How long to wait for the other workers: at the start, and beyond the duration."
  type        = number
  default     = 300
}

variable "flags" {
  description = "More flags for each worker's sortie-bots, such as --lag."
  type        = list(string)
  default     = []
}

variable "merge_flags" {
  description = "More flags for sortie-bots --merge, such as --require."
  type        = list(string)
  default     = []
}

variable "bin_dir" {
  description = "Where sortie-bots is on every node."
  type        = string
  default     = "/usr/bin"
}

variable "user" {
  type    = string
  default = "nobody"
}

variable "cpu_mhz" {
  description = "Reserved for each worker."
  type        = number
  default     = 1000
}

variable "memory_mb" {
  type    = number
  default = 1024
}

locals {
  # Nomad reads files from the current folder, not from the job's.
  script = try(
    file("load-test.sh"),
    file("packaging/nomad/load-test.sh"),
    file("/usr/share/sortie/nomad/load-test.sh"),
    file("/usr/local/share/sortie/nomad/load-test.sh"),
  )

  environment = {
    SORTIE_BOTS = "${var.bin_dir}/sortie-bots"
    WORKERS     = var.workers
    DURATION_S  = var.duration_s
    WAIT_S      = var.wait_s
  }
}

job "sortie-load-test" {
  type = "batch"

  # Makes each submission a new run, with reports of its own.
  meta {
    run = uuidv4()
  }

  # A second try would measure a different load.
  reschedule {
    attempts  = 0
    unlimited = false
  }

  group "bots" {
    count = var.workers

    constraint {
      distinct_hosts = true
    }

    restart {
      attempts = 0
      mode     = "fail"
    }

    task "bots" {
      driver = "raw_exec"
      user   = var.user
      env    = local.environment

      identity {
        env = true
      }

      template {
        data        = local.script
        destination = "local/load-test.sh"
      }

      config {
        command = "bash"
        args    = concat(["local/load-test.sh", "work", var.server, "--count", var.bots], var.flags)
      }

      resources {
        cpu    = var.cpu_mhz
        memory = var.memory_mb
      }
    }
  }

  group "merge" {
    restart {
      attempts = 0
      mode     = "fail"
    }

    task "merge" {
      driver = "raw_exec"
      user   = var.user
      env    = local.environment

      identity {
        env = true
      }

      template {
        data        = local.script
        destination = "local/load-test.sh"
      }

      config {
        command = "bash"
        args    = concat(["local/load-test.sh", "merge"], var.merge_flags)
      }

      resources {
        cpu    = 100
        memory = 256
      }
    }
  }
}
