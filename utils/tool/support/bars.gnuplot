# SPDX-License-Identifier: GPL-2.0-only
# Horizontal bars from BarsData. The columns of $bars: length, its low and high ends, colour.
unset grid
unset ytics
set xrange [0:1.75 * bar_longest]
set yrange [bars_count - 0.4:-0.6]
if (bars_count == 0) {
    plot [][0:1] NaN notitle
} else {
    set ytics nomirror scale 0
    plot $bars using ($1 / 2):0:($1 / 2):(0.32):4:ytic(bar_names[int($0) + 1]) with boxxyerror lc rgb variable notitle, \
         $bars using 2:0:($3 > $2 ? $3 - $2 : NaN):(0) with vectors heads size screen 0.005,90 fixed lc rgb 'black' notitle, \
         $bars using 3:0:(bar_labels[int($0) + 1]) with labels left offset 0.6,0 notitle
}
