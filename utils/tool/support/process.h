// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROCESS_H
#define FAST_CALENDAR_PROCESS_H

#include "files.h"

#include <functional>
#include <map>
#include <optional>
#include <sys/types.h>
#include <vector>

namespace ns3::fastcalendar
{

class InputTap;
class Tracer;

/// A program and its arguments.
using Program = std::vector<std::string>;

struct Command
{
    std::vector<std::string> arguments;
    /// Set on top of the tool's own environment.
    std::map<std::string, std::string> environment;
    /// Without this folder the program has the tool's streams and is passed its signals. With it,
    /// output goes to the files "stdout" and "stderr" there, and a signal throws Interrupted.
    std::optional<fs::path> captureIn;
    /// What it gets in the place of the tool's own descriptors, by their numbers.
    std::map<int, int> descriptors;
    /// Otherwise a captured program reads nothing.
    bool takesInput = false;
    /// The kernel would write a core dump among the user's files.
    bool mayDumpCore = true;
    InputTap* tap = nullptr;
    Tracer* tracer = nullptr;
    std::optional<double> limitSeconds;
    /// Called a few times a second.
    std::function<void()> onTick;
};

struct Exit
{
    int status = 0; ///< As waitpid gives it.
    pid_t process = 0;
    bool cutOff = false;
    bool interrupted = false; ///< The tool got a signal meanwhile.
    double wallSeconds = 0;
    double cpuSeconds = 0;
    uint64_t peakBytes = 0;

    bool Succeeded() const
    {
        return status == 0;
    }

    /// The signal that ended the program, or 0.
    int Signal() const;
    /// As a shell gives it.
    int Code() const;
    std::string Describe() const;
};

/// The program could not be started. Its code is the one a shell would give.
struct LaunchError : std::runtime_error
{
    LaunchError(const std::string& program, int error);
    int code;
};

/// Runs a command to its end. If it is captured, that is the end of all that it started, and they
/// are all ended if it is cut off or interrupted. Otherwise nothing that befalls the tool touches
/// it, but for signals.
Exit Execute(const Command& command);

/// Runs a function in a copy of this process, which a crash or a limit ends without harm.
Exit ExecuteInCopy(const std::function<void()>& function, double limitSeconds);

/// The file that a command's first word names, searched for as a shell does. Empty if none.
fs::path FindProgram(const std::string& name);

} // namespace ns3::fastcalendar

#endif
