// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STARTING_POINT_H
#define FAST_CALENDAR_STARTING_POINT_H

#include "apart/input-tap.h"
#include "apart/tracer.h"
#include "process.h"

namespace ns3::fastcalendar
{

/// The user's files and input as they were, for a program that is run several times. The first run
/// is the real one. Each later run starts from the same point, and its writes are kept apart.
class StartingPoint
{
  public:
    /// What one run needs.
    struct Setup
    {
        std::shared_ptr<FileView> files;
        std::unique_ptr<Tracer> tracer;        ///< Null where the system allows none.
        std::map<int, Descriptor> descriptors; ///< In the place of the tool's own.
        InputTap* tap = nullptr;

        void ApplyTo(Command& command) const;
    };

    /// With `once`, there will be no second run, so nothing is kept for one.
    explicit StartingPoint(bool once = false);

    /// Throws std::runtime_error if there is an obstacle.
    Setup Begin(const fs::path& captureFolder);
    /// Takes the time at which each simulation was launched, with its process.
    void End(const Setup& setup, const std::map<int64_t, pid_t>& launches);

    /// Why the program must not run again; empty if it may.
    const std::string& Obstacle() const
    {
        return m_obstacle;
    }

    /// The real run compiled something before a simulation. The others find that work done.
    bool Built() const
    {
        return m_built;
    }

    /// What the real run read from a pipe or socket, if the input is one.
    std::optional<fs::path> InputCopy() const
    {
        return m_tap ? std::optional(m_tap->Copy()) : std::nullopt;
    }

  private:
    struct OpenFile
    {
        std::string path; ///< Empty if it cannot be opened again.
        int flags;
        off_t offset;
    };

    static Descriptor Reopen(const OpenFile& file, const FileView& files);
    void KeepBuild(const FileView& files, const std::map<int64_t, pid_t>& launches);

    const bool m_once;
    bool m_begun = false;
    bool m_built = false;
    std::string m_obstacle;
    std::shared_ptr<Layer> m_originals = std::make_shared<Layer>();
    std::map<int, OpenFile> m_inherited;
    std::set<ino_t> m_pipes;
    std::optional<InputTap> m_tap;
};

} // namespace ns3::fastcalendar

#endif
