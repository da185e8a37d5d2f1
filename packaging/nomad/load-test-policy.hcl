# Lets the load test's tasks hand their reports to each other, on a cluster with ACLs.
#
#   nomad acl policy apply -namespace default -job sortie-load-test sortie-load-test load-test-policy.hcl

namespace "default" {
  variables {
    path "sortie-load-test/*" {
      capabilities = ["write", "read", "list", "destroy"]
    }
  }
}
