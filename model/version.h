// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VERSION_H
#define FAST_CALENDAR_VERSION_H

// The build reads this line too.
#define FAST_CALENDAR_VERSION "0.2.0"

#endif
