// SPDX-License-Identifier: GPL-2.0-only

#include "course.h"

#include "evidence-file.h"
#include "fingerprint.h"
#include "probe.h"
#include "protocol.h"

#include <sstream>
#include <unordered_map>

namespace ns3::fastcalendar
{

namespace
{

/// The process's file, which outlasts each simulation.
struct StretchFile
{
    pid_t owner = 0;
    Stretch* stretch = nullptr;
    CalleeFinder finder;
    std::map<std::pair<const std::type_info*, uintptr_t>, size_t> types;
};

} // namespace

class Course::CloserLook
{
  public:
    CloserLook(uint64_t from, uint64_t length)
        : m_from(from),
          m_length(length)
    {
    }

    void Add(Stretch::Kind kind, const Scheduler::Event& ev, uint64_t number)
    {
        const Evidence& evidence = OwnEvidence();
        StretchFile& file = File();
        Stretch& stretch = *file.stretch;
        auto* const calls = reinterpret_cast<Stretch::Call*>(&stretch + 1);
        const uint64_t index = evidence.checkpoints.calls - m_from;
        const Stretch::Event event{RecordOf(ev), number, TypeOf(ev, file)};
        if (index == 0)
        {
            stretch.courseAtStart = evidence.checkpoints.course;
        }
        if (index < m_length)
        {
            calls[index] = {kind, event, m_running};
            stretch.calls = index + 1;
            m_insertOf.emplace(ev.key.m_uid, index);
        }
        if (number != 0)
        {
            m_running = event;
            if (const auto insert = m_insertOf.extract(ev.key.m_uid))
            {
                calls[insert.mapped()].event.number = number;
            }
        }
    }

  private:
    StretchFile& File() const
    {
        static auto* const file = new StretchFile;
        if (const pid_t process = OwnEvidence().identity.pid; file->owner != process)
        {
            const Stretch* const parents = file->stretch;
            file->owner = process;
            file->stretch = static_cast<Stretch*>(
                MapOwnFile(STRETCH_SUFFIX, sizeof(Stretch) + m_length * sizeof(Stretch::Call)));
            if (parents != nullptr)
            {
                file->stretch->types = parents->types;
            }
        }
        return *file;
    }

    /// Types past the end of the list get its size as their index.
    static size_t TypeOf(const Scheduler::Event& ev, StretchFile& file)
    {
        const Callee callee = file.finder.Of(*ev.impl);
        const auto [known, isNew] =
            file.types.try_emplace({callee.type, callee.function}, file.stretch->types.count);
        if (isNew)
        {
            file.stretch->types.Add(Identify(callee));
        }
        return known->second;
    }

    const uint64_t m_from;
    const uint64_t m_length;
    Stretch::Event m_running{};
    std::unordered_map<uint64_t, uint64_t> m_insertOf;
};

Course::Course()
    : m_checkpoints(OwnEvidence().checkpoints)
{
    uint64_t from = 0;
    uint64_t length = 0;
    uint64_t arguments = 0;
    if (std::istringstream setting(GetSetting(setting::CLOSER_LOOK));
        setting >> from >> length >> arguments && arguments == HashOfArguments(OwnArguments()))
    {
        m_look = std::make_unique<CloserLook>(from, length);
    }
}

Course::~Course() = default;

void
Course::Add(Stretch::Kind kind, const Scheduler::Event& ev, uint64_t number)
{
    if (m_look)
    {
        m_look->Add(kind, ev, number);
    }
    AddCall(m_checkpoints, Extended(m_checkpoints.course + kind, RecordOf(ev)));
}

} // namespace ns3::fastcalendar
