// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FILE_CALLS_H
#define FAST_CALENDAR_FILE_CALLS_H

#include <vector>

namespace ns3::fastcalendar
{

/// A system call that names files, and which of its arguments do.
struct FileCall
{
    enum Use
    {
        LOOK,
        OPEN,
        CHANGE, ///< Its mode, owner, times or length.
        CREATE,
        REMOVE,
        RENAME,
        LINK,
        LIST,
        GET_FOLDER,
        BIND,
        CONNECT
    };

    static constexpr int NONE = -1;

    struct Operand
    {
        int folder = NONE; ///< The descriptor that the name starts from.
        int name = NONE;   ///< Without one, the descriptor is the file.
    };

    long number;
    Use use;
    Operand operand;
    bool followsLink = true;
    int flags = NONE; ///< Those of open for OPEN, and otherwise the AT_ ones.
    Operand target{};
};

const std::vector<FileCall>& FileCalls();

/// In place of an index, for any call of a program for another processor.
constexpr unsigned FOREIGN_CALL = 0xFFFF;

/// From here on, the calling process and its children stop at each of those, and their tracer is
/// given its index.
/// Ways round them, such as io_uring, fail as on an older kernel. Returns false if it cannot.
bool TrapFileCalls();

} // namespace ns3::fastcalendar

#endif
