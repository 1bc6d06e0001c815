# SPDX-License-Identifier: GPL-2.0-only
# The figure of the mobile study. Each table has a part for each rival, and a row for each size:
# nodes; the rival's wall time over ours, and its 95% interval; that ratio when it was cut off.
array names[4] = ["Map (ns-3's default)", 'Heap', 'PriorityQueue', 'Calendar']
array colours[4] = ['#0072B2', '#009E73', '#56B4E9', '#CC79A7']
array shapes[4] = [7, 13, 11, 15]

set pointintervalbox 0.01
set yrange [0.7:8]
set ytics (0.7, 1, 1.5, 2, 3, 4, 6, 8) format '%gx'
unset mxtics
set xlabel 'Nodes'
set ylabel 'Speed-up of the whole program'
set object rectangle from graph 0,0 to graph 1, first 1 behind fc rgb '#eeeeee' fs solid noborder
set arrow from graph 0, first 1 to graph 1, first 1 nohead lc rgb '#555555'
set label 'Switching does not pay' at graph 0.98, first 0.77 right tc rgb '#555555'
set key top left opaque samplen 2 Left reverse

# The rivals stand a little apart, so that their intervals do not cover each other.
x(nodes, i) = nodes * (last / first)**(0.012 * (i - 2.5))
PANEL = "set xrange [first / (last / first)**0.07:last * (last / first)**0.07]; plot \
    for [i=1:4] table index i-1 using (x($1, i)):2:3:4 with yerrorbars pt 0 lc rgb colours[i] notitle, \
    for [i=1:4] table index i-1 using (x($1, i)):2 with linespoints lw (i == 1 ? 3 : 1.5) pt shapes[i] ps 0.8 lc rgb colours[i] title names[i], \
    for [i=1:4] table index i-1 using (x($1, i)):($5 > 7.5 ? 7.5 : $5) with points pt 8 ps 1.4 lc rgb colours[i] notitle, \
    keyentry with points pt 8 ps 1.4 lc rgb 'black' title 'Cut off: at least this', \
    table index 0 using 1:(1):xtic(sprintf('%d', $1)) with dots lc rgb '#555555' notitle"

set multiplot layout 1,2 title 'What FastCalendar gains over each of ns-3''s schedulers, with 95% intervals' \
    margins 0.08,0.98,0.13,0.84 spacing 0.07
do for [scenario in 'wifi crowd'] {
    table = 'mobile-' . scenario . '.tsv'
    unset logscale
    stats [*:*][*:*] table using 1 nooutput
    set logscale xy
    first = STATS_min; last = STATS_max
    set title scenario eq 'wifi' ? 'Moving Wi-Fi nodes that send beacons' : 'Moving nodes with timers and no radios'
    eval PANEL
    unset key
    unset ylabel
}
unset multiplot
