problem_format_version: 2025-09
name: Spread
uuid: 6f1d0c52-3b8e-4b57-9a41-0d2f6c7e9a13
limits:
  time_limit: 1
