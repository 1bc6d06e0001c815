// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EXAMPLE_H
#define FAST_CALENDAR_EXAMPLE_H

#include "../utils/shell.h"

namespace ns3::fastcalendar
{

struct Example : Shell
{
    /// The number that the last command printed after the label.
    double Figure(const std::string& label) const
    {
        BOOST_REQUIRE(Contains(out, label));
        return std::stod(out.substr(out.find(label) + label.size()));
    }
};

} // namespace ns3::fastcalendar

#endif
