// SPDX-License-Identifier: GPL-2.0-only

#include "recorder.h"

#include "../evidence-file.h"
#include "../protocol.h"

#include <chrono>

namespace ns3::fastcalendar
{
namespace
{

/// Unless the user keeps the trace, it ends here: a few hundred MB at most, and seconds to replay.
constexpr uint64_t SAMPLE_DEPARTURES = 20'000'000;

} // namespace

Recorder&
Recorder::Get()
{
    // Never destroyed, and flushed at exit for programs that do not call Simulator::Destroy.
    static Recorder* const recorder = [] {
        std::atexit([] { Get().Flush(); });
        return new Recorder;
    }();
    return *recorder;
}

Recorder::Recorder()
    : m_profile(OwnProfile()),
      m_writer(std::in_place,
               GetSetting(setting::TRACE_FOLDER) + "/" + OwnFileStem() + TRACE_SUFFIX),
      m_whole(!GetSetting(setting::WHOLE_TRACE).empty()),
      m_owner(getpid())
{
    Flush();
}

void
Recorder::Flush()
{
    // A forked child shares the file, but the trace is its parent's.
    if (!m_writer || getpid() != m_owner)
    {
        m_writer.reset();
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    try
    {
        m_profile.traceBytes = m_writer->Flush();
    }
    catch (const std::runtime_error& error)
    {
        // The program goes on: its results matter more than the trace.
        m_profile.traceProblem.Set(error.what());
        m_writer.reset();
    }
    if (!m_whole && m_departures >= SAMPLE_DEPARTURES)
    {
        m_profile.traceIsSample = true;
        m_writer.reset();
    }
    m_profile.overheadSeconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace ns3::fastcalendar
