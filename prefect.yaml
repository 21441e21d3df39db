# Deploys both flows from this checkout. SDMQC_CONFIG is the full path of the scheme's sdmqc.yaml.
# docs/operations.md has the commands.
name: sdmqc

pull:
  - prefect.deployments.steps.set_working_directory:
      directory: "{{ $PWD }}"

deployments:
  - name: nightly
    entrypoint: flows/nightly_flow.py:nightly
    parameters: {config: "{{ $SDMQC_CONFIG }}"}
    schedules: [{cron: "0 2 * * *", timezone: UTC}]
    concurrency_limit: {limit: 1, collision_strategy: ENQUEUE}
    work_pool: {name: sdmqc}

  - name: evaluation
    entrypoint: flows/evaluation_flow.py:evaluation
    parameters: {config: "{{ $SDMQC_CONFIG }}"}
    schedules: [{cron: "0 12 * * 0", timezone: UTC}]
    concurrency_limit: {limit: 1, collision_strategy: ENQUEUE}
    work_pool: {name: sdmqc}
