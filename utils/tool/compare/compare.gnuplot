# SPDX-License-Identifier: GPL-2.0-only
# One program's wall time under each setting.
set title heading
set xlabel sprintf('Wall time (s): the median and range of %d runs. Lower is faster.', rounds)
load 'bars.gnuplot'
