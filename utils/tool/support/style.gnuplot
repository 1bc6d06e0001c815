# SPDX-License-Identifier: GPL-2.0-only
# What every plot starts from. Text is "noenhanced", so that a user's _ or ^ is drawn as typed.
set encoding utf8
if (plot_format eq '.pdf') {
    set terminal pdfcairo size plot_width / 72.0, plot_height / 72.0 font 'sans,13' noenhanced background 'white'
}
if (plot_format eq '.png') {
    set terminal pngcairo size plot_width, plot_height font 'sans,10' noenhanced background 'white'
}
if (plot_format eq '.svg') {
    set terminal svg size plot_width, plot_height font 'sans,13' noenhanced background 'white'
}
set border 3 lc rgb '#555555'
set tics nomirror out scale 0.6
set grid lc rgb '#dddddd' lt 1
set style fill solid 1 noborder
