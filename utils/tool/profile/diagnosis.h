// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DIAGNOSIS_H
#define FAST_CALENDAR_DIAGNOSIS_H

#include "../../probe/profile/findings.h"
#include "profile.h"

namespace ns3::fastcalendar
{

/// What the findings of a profiled run mean.
struct Diagnosis
{
    struct Estimate
    {
        double queueShare; ///< Of the program's time, under MapScheduler.
        double speedUp;
    };

    struct EventType
    {
        std::string name;
        uint64_t executed;
        uint64_t cancelled;
        uint64_t removed;
        uint64_t cancelledInQueue;
        double seconds;
    };

    struct DelayRange
    {
        double fromSeconds;
        double toSeconds;
        uint64_t events;
    };

    /// The buckets that hold `from` to `to` events, and how many would if events fell at random.
    struct OccupancyRange
    {
        uint32_t from;
        uint32_t to;
        uint64_t buckets;
        double poisson;
    };

    Program program;
    std::unique_ptr<Findings> findings;
    std::optional<Contest> replay;
    std::optional<Estimate> estimate;
    std::vector<EventType> types;
    std::vector<DelayRange> delays; ///< Those above zero, shortest first.
    std::vector<OccupancyRange> occupancy;
    std::vector<std::string> warnings;
    std::vector<std::string> notes;

    double Seconds(uint64_t steps) const
    {
        return static_cast<double>(steps) / findings->evidence.stepsPerSecond;
    }
};

/// Fills in all that follows from the findings and the replay. `secondsPerEvent` is the CPU time of
/// the whole profiled program over its executed events.
void Diagnose(Diagnosis& diagnosis, double secondsPerEvent);

std::string ProfileWords(const Diagnosis& diagnosis);
Json ProfileJson(const Diagnosis& diagnosis);
std::string ProfilePlot(const Diagnosis& diagnosis);

inline double
Share(uint64_t part, uint64_t whole)
{
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

} // namespace ns3::fastcalendar

#endif
