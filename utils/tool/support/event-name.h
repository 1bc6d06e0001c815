// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EVENT_NAME_H
#define FAST_CALENDAR_EVENT_NAME_H

#include "../../probe/event-identity.h"

#include <string>

namespace ns3::fastcalendar
{

/// The function that an event calls, as "YansWifiChannel::Receive", if the symbols have it.
/// Otherwise ReadableEventName of its type.
std::string EventName(const EventIdentity& identity);

/// A short name for an event's C++ type: "WifiPhy::*(Ptr<Packet>)" for a member function,
/// "function(int)" for a free one, "lambda 2 in Foo::Start" for a lambda.
std::string ReadableEventName(const char* mangled);

} // namespace ns3::fastcalendar

#endif
