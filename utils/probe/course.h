// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COURSE_H
#define FAST_CALENDAR_COURSE_H

#include "callee.h"
#include "stretch.h"

#include "ns3/scheduler.h"

#include <memory>

namespace ns3::fastcalendar
{

/// Follows the calls on a process's one scheduler, so that the tool can find where two runs part.
/// A random delay shows at the same call in every run, though its event runs who knows when.
class Course
{
  public:
    Course();
    Course(const Course&) = delete;
    Course& operator=(const Course&) = delete;
    ~Course();

    /// `number` is that of a popped event that is to run, and otherwise 0.
    void Add(Stretch::Kind kind, const Scheduler::Event& ev, uint64_t number = 0);

  private:
    class CloserLook;

    Checkpoints& m_checkpoints;
    std::unique_ptr<CloserLook> m_look;
};

} // namespace ns3::fastcalendar

#endif
