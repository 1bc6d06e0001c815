// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FILE_VIEW_H
#define FAST_CALENDAR_FILE_VIEW_H

#include "layer.h"

#include <map>
#include <memory>
#include <optional>
#include <sys/types.h>

namespace ns3::fastcalendar
{

/// The files as one run sees them.
///
///     the real run:    the user's files      (each is copied to `originals` before it changes)
///     a run apart:     its own copies, over `originals`, over the user's files
///
/// So every run starts from the same files, and nothing is ever restored. The root folder is "".
class FileView
{
  public:
    /// A path that the run wrote, made or removed.
    struct Change
    {
        std::string path;
        pid_t process; ///< The last that did so.
        int64_t first; ///< On the steady clock, in nanoseconds.
        int64_t last;
        bool keptOld; ///< It was opened to be added to, so other jobs may share it.
    };

    struct Resolved
    {
        std::string path;
        int error = 0;         ///< A folder on the way is missing.
        bool diverted = false; ///< The kernel would come to another answer.
        bool nameless = false; ///< A link in /proc to a pipe or a deleted file.
    };

    FileView(std::shared_ptr<Layer> originals, bool apart);

    bool IsApart() const
    {
        return m_own.has_value();
    }

    /// True while the run sees the user's files and no others.
    bool IsPlain() const
    {
        return !m_own || (m_own->IsEmpty() && m_originals->IsEmpty());
    }

    /// Where the file that the run knows by this path really is.
    std::string PlaceOf(const std::string& path) const;
    std::string PathOf(const std::string& place) const;
    bool IsOwnCopy(const std::string& place) const;
    /// True if the run itself made or changed it.
    bool IsClaimed(const std::string& path) const;

    /// Follows a name as the kernel would for this process, if these were the files.
    Resolved Resolve(const std::string& name, bool followLast, pid_t process) const;
    bool ListsDifferently(const std::string& folder) const;
    std::vector<std::string> List(const std::string& folder) const;

    /// Call before the path changes. Throws std::runtime_error if no copy can be made.
    void PrepareChange(const std::string& path, pid_t process, int openFlags = 0);
    /// Call too if it is a rename, which may bring a folder's contents along.
    void NoteMove(const std::string& from, const std::string& to, pid_t process);

    /// In the order in which they were first touched.
    const std::vector<Change>& Changes() const
    {
        return m_changes;
    }

    /// Why the run's writes cannot all be kept apart, if that is so.
    std::string obstacle;

  private:
    void Note(const std::string& path, pid_t process, bool keptOld);
    void Copy(const std::string& path, const Layer& layer, bool withContents) const;

    std::shared_ptr<Layer> m_originals;
    std::optional<Layer> m_own;
    std::vector<Change> m_changes;
    std::map<std::string, size_t> m_changeOf;
};

} // namespace ns3::fastcalendar

#endif
