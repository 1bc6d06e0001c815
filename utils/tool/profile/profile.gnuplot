# SPDX-License-Identifier: GPL-2.0-only
# On the left, $timeline: simulated seconds, events per second, events pending, resident bytes.
# On the right, $shares: a type's number in names, its part of the time in per cent;
# and $occupancy: events in a bucket, buckets, the Poisson expectation.
blue = '#0072B2'
set multiplot title command

highest(value) = value > 0 ? value : 1
stats $timeline using 1 name 'time' nooutput
array titles[3] = ['Events per second', 'Events pending', 'Resident memory']
array formats[3] = ['%.1s%c', '%.1s%c', '%.0s %cB']
set lmargin at screen 0.08
set rmargin at screen 0.5
do for [i = 1:3] {
    unset xrange
    unset yrange
    stats $timeline using i + 1 name 'value' nooutput
    set tmargin at screen 1.2 - 0.3 * i
    set bmargin at screen 0.99 - 0.3 * i
    set title titles[i] offset 0,-0.7
    set xlabel (i == 3 ? 'Simulated seconds' : '')
    set format y formats[i]
    set xrange [0:highest(time_max)]
    set yrange [0:1.1 * highest(value_max)]
    plot $timeline using 1:i + 1 with lines lw 1.5 lc rgb blue notitle
}

set lmargin at screen 0.59
set rmargin at screen 0.97
set tmargin at screen 0.4
set bmargin at screen 0.09
set format y '%h'
set xlabel 'Events in a bucket, up to'
if (occupancy_count > 0) {
    set title 'Bucket occupancy'
    set xrange [-0.6:occupancy_count - 0.4]
    set yrange [0:*]
    set offsets 0, 0, graph 0.2, 0
    set boxwidth 0.8
    set ylabel 'Buckets'
    plot $occupancy using 0:2:xtic(1) with boxes lc rgb blue title 'Measured', \
         $occupancy using 0:3 with linespoints pt 7 lw 2 lc rgb '#E69F00' title 'Poisson, same mean'
    unset offsets
    unset ylabel
} else {
    set title 'Bucket occupancy: no bucket was in use'
    plot [0:1][0:1] NaN notitle
}

set tmargin at screen 0.9
set bmargin at screen 0.54
set title 'Where the time goes'
set xlabel 'Share of the time in events'
unset grid
unset ytics
unset xtics
set xtics nomirror out autofreq format '%g%%'
set xrange [0:100]
set yrange [shares_count - 0.6:-0.6]
plot $shares using ($2 / 2):($1 + 0.15):($2 / 2):(0.17) with boxxyerror lc rgb blue notitle, \
     $shares using (0):($1 - 0.27):(names[int($1) + 1]) with labels left offset 0.6,0 notitle
unset multiplot
