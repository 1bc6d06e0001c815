// SPDX-License-Identifier: GPL-2.0-only

#include "recorder.h"

#include "../evidence-file.h"
#include "../protocol.h"

#include <algorithm>

namespace ns3::fastcalendar
{
namespace
{

/// A window holds this many events, so that it spans a model's bursts.
constexpr uint64_t WINDOW_EVENTS = 50'000;
/// And the queue turns over this often in it, or the replay would mostly fill the queue.
constexpr uint64_t WINDOW_TURNOVERS = 6;
/// Recording all of a Wi-Fi run slows it by 4%, so the pause is this many times as long.
constexpr uint64_t PAUSE_IN_WINDOWS = 10;
/// The pause is also this part of the run so far, which keeps the trace's size logarithmic.
constexpr uint64_t PAUSE_DIVISOR = 8;

} // namespace

Recorder::Recorder(Profile& profile)
    : m_profile(profile),
      m_whole(!GetSetting(setting::WHOLE_TRACE).empty()),
      m_writer(GetSetting(setting::TRACE_FOLDER) + "/" + OwnFileStem() + TRACE_SUFFIX, m_whole),
      m_windowStart(profile.inserted)
{
    profile.traceProblem.Set("");
    profile.traceBytes = 0;
    profile.briefTraceBytes = 0;
    profile.traceIsSample = false;
}

void
Recorder::Follow(const FastCalendarScheduler& queue)
{
    std::vector<Scheduler::EventKey> keys;
    queue.ForEachPending([&keys](const Scheduler::Event& ev) { keys.push_back(ev.key); });
    // The order in which they came.
    std::sort(keys.begin(), keys.end(),
              [](const auto& a, const auto& b) { return a.m_uid < b.m_uid; });
    m_queue = &queue;
    m_inEarlierWindows += keys.size();
    const auto add = [this](Operation::Kind kind, const Scheduler::EventKey& key) {
        if (Add(kind, key.m_ts, key.m_uid))
        {
            Write();
        }
    };
    add(Operation::RESTART, {});
    for (const Scheduler::EventKey& key : keys)
    {
        add(Operation::INSERT, key);
    }
}

void
Recorder::Flush()
{
    if (m_profile.inserted < m_resumeAt)
    {
        return;
    }
    Write();
    const uint64_t window = m_profile.inserted - m_windowStart;
    if (m_inEarlierWindows + window <= BRIEF_TRACE_EVENTS)
    {
        m_profile.briefTraceBytes = m_profile.traceBytes;
    }
    if (!m_whole && m_queue != nullptr &&
        window >= std::max(WINDOW_EVENTS, WINDOW_TURNOVERS * m_profile.peakPending))
    {
        m_inEarlierWindows += window;
        PauseUntil(m_profile.inserted +
                   std::max(PAUSE_IN_WINDOWS * window, m_profile.inserted / PAUSE_DIVISOR));
    }
}

void
Recorder::Write()
{
    try
    {
        m_profile.traceBytes = m_writer.Flush();
    }
    catch (const std::runtime_error& error)
    {
        // The program goes on: its results matter more than the trace.
        m_profile.traceProblem.Set(error.what());
        PauseUntil(NEVER);
    }
}

void
Recorder::PauseUntil(uint64_t inserted)
{
    m_queue = nullptr;
    m_windowStart = m_resumeAt = inserted;
    m_profile.traceIsSample = true;
}

} // namespace ns3::fastcalendar
