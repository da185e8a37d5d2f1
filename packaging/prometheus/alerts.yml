# Prometheus alert rules for sortie-server and sortie-directory. Name this file under `rule_files`,
# and scrape at least once a minute, in jobs whose names start with "sortie".
groups:
  - name: sortie-processes
    rules:
      - alert: SortieDown
        expr: up{job=~"sortie.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: SortieKeepsRestarting
        expr: changes(process_start_time_seconds{job=~"sortie.*"}[15m]) >= 3
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has started {{ $value }} times in 15 minutes."

  - name: sortie-server
    rules:
      - alert: SortieCoreNearlyFull
        expr: histogram_quantile(0.99, rate(sortie_tick_seconds_bucket[5m])) > 0.012
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Slow ticks on {{ $labels.instance }} take over 12 of their 16.7 ms."

      # It waits longer than the window, so one hiccup never fires it.
      - alert: SortieOverloaded
        expr: >
          rate(sortie_skipped_ticks_total[5m]) + rate(sortie_skipped_snapshots_total[5m]) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps skipping ticks or snapshots."

      # Medians of several people, since one bad connection is not the host's to mend.
      - alert: SortieHighPing
        expr: >
          histogram_quantile(0.5, rate(sortie_player_ping_seconds_bucket{kind="person"}[5m])) > 0.15
          and ignoring (kind) sortie_people >= 3
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Most people on {{ $labels.instance }} have a ping of over 150 ms."

      - alert: SortiePacketLoss
        expr: >
          histogram_quantile(0.5, rate(sortie_player_loss_ratio_bucket{kind="person"}[5m])) > 0.05
          and ignoring (kind) sortie_people >= 3
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Most people on {{ $labels.instance }} lose over 5% of their packets."

      - alert: SortieReloadFailed
        expr: sortie_last_reload_failed == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} runs on its old settings, and may not start again."

      - alert: SortieScoresNotSaved
        expr: sortie_store_waiting_changes > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot save scores and bans."

      - alert: SortieNotRegistered
        expr: sortie_registered < sortie_directory_wanted
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is not registered at its directory."

      - alert: SortiePortNotForwarded
        expr: sortie_port_forwarded < sortie_port_forward_wanted
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The router does not forward the port of {{ $labels.instance }}."

  - name: sortie-directory
    rules:
      - alert: SortieDirectoryNearlyFull
        expr: sortie_directory_servers > 0.9 * sortie_directory_max_servers
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has over 90% of its max-servers."

      - alert: SortieRelayNearlyFull
        expr: sortie_directory_relayed_players > 0.9 * sortie_directory_max_relayed
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has over 90% of its max-relayed."
