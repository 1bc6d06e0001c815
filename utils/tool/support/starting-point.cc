// SPDX-License-Identifier: GPL-2.0-only

#include "starting-point.h"

#include "executables.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/stat.h>

namespace ns3::fastcalendar
{

namespace
{

Descriptor
Open(const std::string& path, int flags)
{
    Descriptor file(open(path.c_str(), flags | O_CLOEXEC));
    if (!file.IsOpen())
    {
        ThrowErrno("cannot open " + path);
    }
    return file;
}

} // namespace

void
StartingPoint::Setup::ApplyTo(Command& command) const
{
    command.takesInput = true;
    command.mayDumpCore = !files->IsApart();
    command.tap = tap;
    command.tracer = tracer.get();
    for (const auto& [number, descriptor] : descriptors)
    {
        command.descriptors[number] = descriptor.Get();
    }
}

StartingPoint::StartingPoint(bool once)
    : m_once(once),
      m_obstacle(Tracer::WhyUnavailable())
{
    bool inputFlows = false;
    for (const fs::path& link : fs::directory_iterator("/proc/self/fd"))
    {
        const int number = std::stoi(link.filename());
        struct stat status = {};
        if (number == STDOUT_FILENO || number == STDERR_FILENO || fcntl(number, F_GETFD) != 0 ||
            fstat(number, &status) != 0)
        {
            continue;
        }
        const bool flows = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
        if (number == STDIN_FILENO && flows)
        {
            inputFlows = true;
            continue;
        }
        if (flows)
        {
            m_pipes.insert(status.st_ino);
        }
        // A long here-document is a deleted file, which only this link still leads to.
        const int flags = fcntl(number, F_GETFL) & (O_ACCMODE | O_APPEND);
        const bool named = S_ISREG(status.st_mode) && status.st_nlink > 0;
        const bool readable = !flows && flags == O_RDONLY && isatty(number) == 0;
        m_inherited[number] = {named      ? fs::read_symlink(link).string()
                               : readable ? link.string()
                                          : "",
                               flags, lseek(number, 0, SEEK_CUR)};
    }
    if (inputFlows && !once)
    {
        m_tap.emplace();
    }
}

StartingPoint::Setup
StartingPoint::Begin(const fs::path& captureFolder)
{
    const bool apart = std::exchange(m_begun, true);
    if (apart && (m_once || !m_obstacle.empty()))
    {
        throw std::runtime_error("the program cannot be run again: " + m_obstacle);
    }
    Setup setup{std::make_shared<FileView>(m_originals, apart), nullptr, {}};
    if (Tracer::WhyUnavailable().empty())
    {
        setup.tracer = std::make_unique<Tracer>(
            m_once ? nullptr : std::make_unique<Redirector>(*setup.files, captureFolder, m_pipes));
    }
    for (const auto& [number, file] : m_inherited)
    {
        if (!m_once && !file.path.empty() && file.flags != O_RDONLY)
        {
            setup.files->PrepareChange(file.path, 0, file.flags);
        }
        // A terminal counts as empty: the program's prompts are not shown.
        if (apart || (number == STDIN_FILENO && isatty(number) != 0))
        {
            setup.descriptors[number] = Reopen(file, *setup.files);
        }
    }
    if (m_tap)
    {
        setup.tap = apart ? nullptr : &*m_tap;
        setup.descriptors[STDIN_FILENO] =
            apart ? Open(m_tap->Copy(), O_RDONLY)
                  : Descriptor(fcntl(m_tap->Outlet(), F_DUPFD_CLOEXEC, 0));
    }
    return setup;
}

Descriptor
StartingPoint::Reopen(const OpenFile& file, const FileView& files)
{
    Descriptor again = Open(file.path.empty() ? "/dev/null" : files.PlaceOf(file.path), file.flags);
    lseek(again.Get(), file.offset, SEEK_SET);
    return again;
}

void
StartingPoint::End(const Setup& setup, const std::map<int64_t, pid_t>& launches)
{
    if (setup.tap != nullptr)
    {
        setup.tap->Finish();
        if (!setup.tap->IsCopyWhole())
        {
            m_obstacle = "TMPDIR has no room for a copy of the standard input";
        }
    }
    if (m_obstacle.empty())
    {
        m_obstacle = setup.files->obstacle;
    }
    if (!setup.files->IsApart())
    {
        KeepBuild(*setup.files, launches);
    }
}

/// To build again in every run would take long, and a build is not repeatable to the byte.
void
StartingPoint::KeepBuild(const FileView& files, const std::map<int64_t, pid_t>& launches)
{
    std::set<pid_t> simulations;
    for (const auto& [time, process] : launches)
    {
        simulations.insert(process);
    }
    int64_t buildEnd = 0;
    for (const FileView::Change& change : files.Changes())
    {
        const auto next = launches.upper_bound(change.last);
        if (next != launches.end() && next->first > buildEnd &&
            simulations.count(change.process) == 0 && IsCompiled(change.path))
        {
            buildEnd = next->first;
        }
    }
    m_built = buildEnd != 0;
    for (const FileView::Change& change : files.Changes())
    {
        if (change.first < buildEnd && simulations.count(change.process) == 0)
        {
            m_originals->Forget(change.path);
        }
    }
}

} // namespace ns3::fastcalendar
