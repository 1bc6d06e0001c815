# SPDX-License-Identifier: GPL-2.0-only
# Two panels. A row of $sized or $others is a load: its size, then each scheduler's time.
set multiplot layout 1,(sized_count > 0) + (others_count > 0) margins 0.09,0.83,0.2,0.88 spacing 0.07
set logscale y
set yrange [2:3000]
set ylabel 'CPU ns per event (lower is faster)'
set key at screen 0.84,0.88 left top samplen 1 Left reverse
if (sized_count > 0) {
    set title sized_title
    set logscale x
    set format x '%.0s%c'
    set xlabel 'Pending events'
    plot for [s=1:names_count] $sized using 1:s + 1 with linespoints pt (s == 1 ? 5 : 7) ps 0.6 \
         lw (s == 1 ? 3 : 1.5) lc rgb colours[s] title names[s]
    unset key
    unset ylabel
    unset xlabel
    unset logscale x
}
if (others_count > 0) {
    set title others_title
    set xrange [-0.6:others_count - 0.4]
    set xtics rotate by 35 right
    plot for [s=1:names_count] $others using 0:s + 1:xtic(other_names[int($0) + 1]) \
         with points pt (s == 1 ? 5 : 7) ps 0.9 lc rgb colours[s] title names[s]
}
unset multiplot
