// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RECORDER_H
#define FAST_CALENDAR_RECORDER_H

#include "findings.h"
#include "../trace/trace.h"

#include <optional>
#include <sys/types.h>

namespace ns3::fastcalendar
{

/// Records the process's scheduler calls, across its simulations.
class Recorder
{
  public:
    static Recorder& Get();

    void Add(const Operation& operation)
    {
        if (m_writer)
        {
            m_departures += operation.kind == Operation::POP || operation.kind == Operation::REMOVE;
            if (m_writer->Add(operation))
            {
                Flush();
            }
        }
    }

    void Flush();

  private:
    Recorder();

    Profile& m_profile;
    std::optional<TraceWriter> m_writer;
    uint64_t m_departures = 0;
    bool m_whole;
    pid_t m_owner;
};

} // namespace ns3::fastcalendar

#endif
