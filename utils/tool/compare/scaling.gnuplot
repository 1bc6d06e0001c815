# SPDX-License-Identifier: GPL-2.0-only
# Time, its ratio to ours, and memory, against the values of a parameter.
# $points has a part for each setting, and a row for each value:
#   1     the place on the x axis, from `first` to `last`
#   2-4   wall seconds: the median, least and most
#   5-7   peak megabytes, alike
#   8-10  wall time over ours, and its 95% interval
#   11-12 if it was cut off: the seconds, and the ratio, at that moment

# Values that span a factor of ten get a logarithmic axis.
logarithmic = numeric && first > 0 && last >= 10 * first
if (logarithmic) {
    set xrange [first / (last / first)**0.06:last * (last / first)**0.06]
} else {
    room = numeric && last > first ? 0.06 * (last - first) : 0.5
    set xrange [first - room:last + room]
}
set xlabel parameter

# A value that is nearer to the last label than this part of the axis would run into it.
NEAREST = 0.17
along(place) = logarithmic ? log(place / first) / log(1.0 * last / first) : (place - first) / (last - first + 1e-300)
tic(place, i) = !numeric || i == 1 || along(place) - labelled > NEAREST ? (labelled = along(place), values[i]) : ''
# Values that are no numbers get no lines, so their settings stand side by side.
x(place, i) = numeric ? place : place + 0.5 * ((i - 0.5) / points_count - 0.5)
shape(i) = word('5 7 13 11 15 3', (i - 1) % 6 + 1) + 0

# Draws the three columns that start at `from`, and marks the cut-offs of column `cut` up to `top`.
PANEL = "plot \
    for [i=1:points_count] $points index i-1 using 1:(numeric ? column(from) : NaN) with lines lw (i == 1 ? 2.5 : 1.3) lc rgb colours[i] notitle, \
    for [i=1:points_count] $points index i-1 using (x($1, i)):from:from+1:from+2 with yerrorbars pt shape(i) ps 0.7 lc rgb colours[i] title names[i], \
    for [i=1:points_count] $points index i-1 using (x($1, i)):(!cut ? NaN : column(cut) > top ? top : column(cut)) with points pt 8 ps 1.3 lc rgb colours[i] notitle, \
    $points index 0 using 1:from:xtic(tic($1, int($0) + 1)) with dots lc rgb colours[1] notitle"
if (any_cut_off) {
    PANEL = PANEL . ", keyentry with points pt 8 ps 1.3 lc rgb 'black' title 'Cut off: at least this'"
}
set pointintervalbox 0.01

set multiplot layout 1,3 title heading margins 0.08,0.98,0.26,0.84 spacing 0.08
set key at screen 0.5,0.02 center bottom vertical maxrows 2 samplen 1 Left reverse
array labels[3] = ['Wall time (s)', 'Peak memory (MB)', "Wall time over FastCalendar's"]
array cuts[3] = [11, 0, 12]
do for [panel=1:3] {
    from = 3 * panel - 1
    cut = cuts[panel]
    set title panel < 3 ? sprintf('Median and range of %d runs', rounds) : 'Ratio and its 95% interval'
    set ylabel labels[panel]

    # Neither a cut-off nor the wide interval of a few rounds may flatten the rest.
    ends = panel < 3
    unset logscale
    stats [*:*][*:*] $points using (column(from + ends)):(column(from + 2 * ends)) nooutput
    top = 1.3 * STATS_max_y
    if (STATS_max_y > 5 * STATS_min_x) {
        set logscale y
        set yrange [STATS_min_x / 1.3:1.3 * top]
        set ytics ()
        set for [power=-3:7] for [step in '1 2 5'] ytics add (step * 10.0**power)
    } else {
        set yrange [0:1.05 * top]
        set ytics autofreq
    }
    if (logarithmic) {
        set logscale x
    }
    eval PANEL
    unset key
}
unset multiplot
