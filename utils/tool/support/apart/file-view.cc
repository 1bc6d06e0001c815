// SPDX-License-Identifier: GPL-2.0-only

#include "file-view.h"

#include "../stopwatch.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <utility>

namespace ns3::fastcalendar
{

namespace
{

/// The kernel's own limit.
constexpr int MOST_LINKS = 40;

bool
Exists(const std::string& place)
{
    struct stat status = {};
    return lstat(place.c_str(), &status) == 0;
}

} // namespace

FileView::FileView(std::shared_ptr<Layer> originals, bool apart)
    : m_originals(std::move(originals))
{
    if (apart)
    {
        m_own.emplace();
    }
}

std::string
FileView::PlaceOf(const std::string& path) const
{
    if (m_own && m_own->Covers(path))
    {
        return m_own->PlaceOf(path);
    }
    if (m_own && m_originals->Covers(path))
    {
        return m_originals->PlaceOf(path);
    }
    return path.empty() ? "/" : path;
}

std::string
FileView::PathOf(const std::string& place) const
{
    if (place == "/")
    {
        return "";
    }
    return m_own ? m_originals->PathOf(m_own->PathOf(place)) : place;
}

bool
FileView::IsOwnCopy(const std::string& place) const
{
    return m_own && m_own->PathOf(place) != place;
}

bool
FileView::IsClaimed(const std::string& path) const
{
    return m_changeOf.count(path) != 0;
}

FileView::Resolved
FileView::Resolve(const std::string& name, bool followLast, pid_t process) const
{
    Resolved found;
    std::string rest = PathOf(name);
    found.diverted = rest != name && name != "/";
    for (int links = 0; rest.find_first_not_of('/') != std::string::npos;)
    {
        rest.erase(0, rest.find_first_not_of('/'));
        const std::string part = rest.substr(0, rest.find('/'));
        rest.erase(0, part.size());
        if (part == "." || part == "..")
        {
            found.path.resize(part == "." || found.path.empty() ? found.path.size()
                                                                : found.path.rfind('/'));
            continue;
        }
        const bool self = found.path == "/proc" && (part == "self" || part == "thread-self");
        const std::string path = found.path + "/" + (self ? std::to_string(process) : part);
        const std::string place = PlaceOf(path);
        found.diverted = found.diverted || place != path;

        struct stat status = {};
        const int error = lstat(place.c_str(), &status) == 0 ? 0 : errno;
        if (error == 0 && S_ISLNK(status.st_mode) && (followLast || !rest.empty()))
        {
            std::error_code gone;
            const std::string target = fs::read_symlink(place, gone);
            if (gone || ++links > MOST_LINKS)
            {
                return {path, gone ? ENOENT : ELOOP, found.diverted};
            }
            if (IsWithin(path, "/proc") &&
                (boost::contains(target, ":[") || boost::ends_with(target, " (deleted)")))
            {
                return {path, rest.empty() ? 0 : ENOENT, false, true};
            }
            found.path = target[0] == '/' ? "" : found.path;
            rest.insert(0, PathOf(target));
            continue;
        }
        found.path = path;
        if (rest.find_first_not_of('/') != std::string::npos && !S_ISDIR(status.st_mode))
        {
            found.error = error != 0 ? error : ENOTDIR;
            break;
        }
    }
    return found;
}

bool
FileView::ListsDifferently(const std::string& folder) const
{
    return m_own && (m_own->Covers(folder) || m_originals->Covers(folder) ||
                     !m_own->ClaimsIn(folder).empty() || !m_originals->ClaimsIn(folder).empty());
}

std::vector<std::string>
FileView::List(const std::string& folder) const
{
    std::vector<std::string> names;
    std::set<std::string> seen;
    const auto offer = [&](const std::string& name) {
        if (seen.insert(name).second && Exists(PlaceOf(folder + "/" + name)))
        {
            names.push_back(name);
        }
    };
    // The user's folder first, so that the order is the one that the real run met.
    for (const std::string& place : {folder + "/", PlaceOf(folder)})
    {
        std::error_code missing;
        for (const fs::path& entry : fs::directory_iterator(place, missing))
        {
            offer(entry.filename());
        }
    }
    if (m_own)
    {
        for (const Layer* layer : {&std::as_const(*m_originals), &*m_own})
        {
            const std::vector<std::string> claims = layer->ClaimsIn(folder);
            std::for_each(claims.begin(), claims.end(), offer);
        }
    }
    return names;
}

void
FileView::PrepareChange(const std::string& path, pid_t process, int openFlags)
{
    Note(path, process, (openFlags & O_ACCMODE) != O_RDONLY && (openFlags & O_TRUNC) == 0);
    if (!m_own && !obstacle.empty())
    {
        return;
    }
    Layer& layer = m_own ? *m_own : *m_originals;
    if (!layer.Covers(path))
    {
        fs::create_directories(fs::path(layer.PlaceOf(path)).parent_path());
        Copy(path, layer, !m_own || (openFlags & O_TRUNC) == 0);
    }
    layer.Claim(path);
}

void
FileView::NoteMove(const std::string& from, const std::string& to, pid_t process)
{
    if (std::error_code ignored; fs::is_directory(fs::symlink_status(PlaceOf(from), ignored)))
    {
        for (const std::string& name : List(from))
        {
            Note(fs::path(to) / name, process, false);
            NoteMove(fs::path(from) / name, fs::path(to) / name, process);
        }
    }
}

void
FileView::Note(const std::string& path, pid_t process, bool keptOld)
{
    const int64_t now = SteadyNanoseconds();
    const auto [known, isNew] = m_changeOf.emplace(path, m_changes.size());
    if (isNew)
    {
        m_changes.push_back({path, process, now, now, keptOld});
    }
    Change& change = m_changes[known->second];
    change = {path, process, change.first, now, change.keptOld || keptOld};
}

void
FileView::Copy(const std::string& path, const Layer& layer, bool withContents) const
{
    const std::string source = PlaceOf(path);
    const std::string copy = layer.PlaceOf(path);
    struct stat status = {};
    if (layer.Covers(path) || lstat(source.c_str(), &status) != 0)
    {
        return;
    }
    if (S_ISDIR(status.st_mode))
    {
        fs::create_directory(copy);
        for (const std::string& name : List(path))
        {
            Copy(fs::path(path) / name, layer, true);
        }
    }
    else if (S_ISLNK(status.st_mode))
    {
        fs::copy_symlink(source, copy);
    }
    else if (S_ISREG(status.st_mode) && withContents)
    {
        // The program needs the disk more than we do.
        if (fs::space(layer.PlaceOf("")).available / 2 < static_cast<uintmax_t>(status.st_size))
        {
            throw std::runtime_error("TMPDIR has no room for a copy");
        }
        fs::copy_file(source, copy);
    }
    else if (mknod(copy.c_str(), status.st_mode, status.st_rdev) != 0)
    {
        throw std::runtime_error(std::strerror(errno));
    }
    const std::array<timespec, 2> times{status.st_atim, status.st_mtim};
    utimensat(AT_FDCWD, copy.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
}

} // namespace ns3::fastcalendar
