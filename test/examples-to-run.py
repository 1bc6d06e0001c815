# SPDX-License-Identifier: GPL-2.0-only
# For ns-3's test.py: each example, whether to run it, and whether to run it under valgrind.
cpp_examples = [
    ("fast-calendar-hello", "True", "True"),
    ("fast-calendar-mm1 --arrivals=1000 --patience=2", "True", "True"),
    ("fast-calendar-crowd --nodes=200", "True", "True"),
    ("fast-calendar-wired --flows=2 --duration=0.2", "True", "False"),
    ("fast-calendar-manet --nodes=10", "True", "False"),
    ("fast-calendar-manet --nodes=10 --traffic=beacons --duration=1", "True", "False"),
    ("fast-calendar-lte --cells=1 --terminals=2 --duration=0.2", "True", "False"),
]
python_examples = []
