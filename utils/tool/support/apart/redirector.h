// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_REDIRECTOR_H
#define FAST_CALENDAR_REDIRECTOR_H

#include "file-calls.h"
#include "file-view.h"
#include "system-call.h"

#include <deque>

namespace ns3::fastcalendar
{

/// Makes a run's system calls act on its FileView. In the real run it changes no call. In a run
/// apart, a call that would change a file is pointed at the run's own copy, or is not made.
class Redirector
{
  public:
    /// The tool's own files for the run are in `captureFolder`. `inherited` has the inodes of the
    /// pipes that the tool was given.
    Redirector(FileView& view, const fs::path& captureFolder, std::set<ino_t> inherited);

    /// `index` is into FileCalls.
    void Handle(SystemCall& call, unsigned index, pid_t process);

  private:
    struct Name
    {
        int argument;
        FileView::Resolved resolved;
        bool closingSlash;
    };

    void Dispatch(SystemCall& call, const FileCall& kind);
    /// None if the call is about the descriptor itself.
    std::optional<Name> NameOf(const SystemCall& call, FileCall::Operand operand, bool follow);
    Name Resolve(const SystemCall& call, int folder, int argument, std::string text, bool follow);
    void Point(SystemCall& call, const Name& name) const;
    void Look(SystemCall& call, const Name& name) const;
    /// Returns false if the call will fail, or is none of our business.
    bool Change(SystemCall& call, const Name& name, int openFlags = 0);
    void Open(SystemCall& call, const FileCall& kind);
    void Alter(SystemCall& call, const FileCall& kind, const Name& name);
    void Move(SystemCall& call, const FileCall& kind, const Name& from);
    void UseSocket(SystemCall& call, bool binds);
    void List(SystemCall& call);
    void GetFolder(SystemCall& call) const;
    /// Ends the call with this result in a run apart, and lets the kernel find it in the real one.
    void Settle(SystemCall& call, long result) const;

    FileView& m_view;
    const std::string m_captureFolder;
    const std::set<ino_t> m_inherited;
    bool m_hasPort = false;

    // Of the call in hand.
    pid_t m_process = 0;
    FileCall::Use m_use = FileCall::LOOK;
    std::string m_subject; ///< Its file, for a message.

    /// The names not yet read, by process, folder and descriptor.
    std::map<std::pair<pid_t, std::string>, std::map<int, std::deque<std::string>>> m_listings;
};

} // namespace ns3::fastcalendar

#endif
