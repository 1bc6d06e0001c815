# Three nodes, which end at x = 30, 40 and 50.
$node_(0) set X_ 0.0
$node_(0) set Y_ 0.0
$node_(1) set X_ 10.0
$node_(1) set Y_ 5.0
$node_(2) set X_ 50.0
$node_(2) set Y_ 0.0
$god_ set-dist 0 1 1
$ns_ at 1.0 "$node_(0) setdest 30.0 40.0 5.0"
$ns_ at 1.5 "$god_ set-dist 0 1 2"
$ns_ at 2.0 "$node_(1) setdest 40.0 5.0 1e1"
