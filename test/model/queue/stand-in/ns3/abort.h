// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STAND_IN_ABORT_H
#define FAST_CALENDAR_STAND_IN_ABORT_H

// The queue's two ways to stop a program, for its builds without ns-3.

#include <cstdlib>
#include <iostream>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the message is a chain of << operators.
#define NS_FATAL_ERROR(message) (std::cerr << message << '\n', std::abort())
#define NS_ABORT_MSG_IF(condition, message) ((condition) ? NS_FATAL_ERROR(message) : void())

#endif
