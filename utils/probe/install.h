// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_INSTALL_H
#define FAST_CALENDAR_INSTALL_H

// What the loader calls in the probe. The loader includes this, so nothing here may need ns-3.
namespace ns3
{
class ObjectFactory;

namespace fastcalendar
{

struct ProbeHooks
{
    /// The program calls Simulator::SetScheduler. True if that call must be left out.
    bool (*standsInFor)(const ObjectFactory& factory);
    /// The program calls Simulator::Run.
    void (*beforeRun)();
};

extern "C" const ProbeHooks FAST_CALENDAR_PROBE_HOOKS;

} // namespace fastcalendar
} // namespace ns3

#endif
