// SPDX-License-Identifier: GPL-2.0-only

#include "redirector.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

namespace ns3::fastcalendar
{

namespace
{

/// The place of a thread's open file, or with AT_FDCWD of its working folder; empty if none.
std::string
PlaceOfDescriptor(const SystemCall& call, int descriptor)
{
    std::error_code closed;
    return fs::read_symlink(
        "/proc/" + std::to_string(call.Thread()) +
            (descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor)),
        closed);
}

int
IntegerAt(const SystemCall& call, int index, int otherwise)
{
    return index == FileCall::NONE ? otherwise : static_cast<int>(call.Argument(index));
}

/// Its mode is 0 if there is no such file.
struct stat
StatusOf(const std::string& place, bool follow = false)
{
    struct stat status = {};
    fstatat(AT_FDCWD, place.c_str(), &status, follow ? 0 : AT_SYMLINK_NOFOLLOW);
    return status;
}

/// /dev/null and its kind, and terminals.
bool
KeepsNothing(const struct stat& device)
{
    const unsigned kind = major(device.st_rdev);
    return S_ISCHR(device.st_mode) && (kind == 1 || kind == 5 || (kind >= 136 && kind <= 143));
}

} // namespace

Redirector::Redirector(FileView& view, const fs::path& captureFolder, std::set<ino_t> inherited)
    : m_view(view),
      m_captureFolder(fs::canonical(captureFolder)),
      m_inherited(std::move(inherited))
{
}

void
Redirector::Handle(SystemCall& call, unsigned index, pid_t process)
{
    m_process = process;
    m_subject = "a file";
    try
    {
        if (index >= FileCalls().size())
        {
            throw std::runtime_error("a 32-bit program has access to it");
        }
        m_use = FileCalls()[index].use;
        Dispatch(call, FileCalls()[index]);
    }
    catch (const std::runtime_error& error)
    {
        if (m_view.obstacle.empty())
        {
            m_view.obstacle = m_subject + " cannot be kept apart: " + error.what();
        }
        Settle(call, -EIO);
    }
}

void
Redirector::Dispatch(SystemCall& call, const FileCall& kind)
{
    if (kind.use == FileCall::OPEN)
    {
        return Open(call, kind);
    }
    if (kind.use == FileCall::BIND || kind.use == FileCall::CONNECT)
    {
        return UseSocket(call, kind.use == FileCall::BIND);
    }
    if (kind.use == FileCall::LIST)
    {
        return List(call);
    }
    if (kind.use == FileCall::GET_FOLDER)
    {
        return GetFolder(call);
    }
    if (kind.use == FileCall::LOOK && m_view.IsPlain())
    {
        return;
    }
    const int flags = IntegerAt(call, kind.flags, 0);
    const bool follow =
        kind.followsLink ? (flags & AT_SYMLINK_NOFOLLOW) == 0 : (flags & AT_SYMLINK_FOLLOW) != 0;
    const std::optional<Name> name = NameOf(call, kind.operand, follow);
    if (kind.use == FileCall::LOOK)
    {
        return name ? Look(call, *name) : void();
    }
    if (name)
    {
        return kind.target.name != FileCall::NONE ? Move(call, kind, *name)
                                                  : Alter(call, kind, *name);
    }
    if (kind.use != FileCall::CHANGE)
    {
        return Settle(call, -ENOENT);
    }
    // A descriptor that is open for reading is enough to change a file's mode or times.
    if (!m_view.IsOwnCopy(PlaceOfDescriptor(call, IntegerAt(call, kind.operand.folder, AT_FDCWD))))
    {
        Settle(call, 0);
    }
}

std::optional<Redirector::Name>
Redirector::NameOf(const SystemCall& call, FileCall::Operand operand, bool follow)
{
    if (operand.name == FileCall::NONE || call.Argument(operand.name) == 0)
    {
        return std::nullopt;
    }
    const std::optional<std::string> text = call.ReadText(call.Argument(operand.name));
    if (!text)
    {
        throw std::runtime_error("its name cannot be read from the process");
    }
    if (text->empty())
    {
        return std::nullopt;
    }
    return Resolve(call, IntegerAt(call, operand.folder, AT_FDCWD), operand.name, *text, follow);
}

Redirector::Name
Redirector::Resolve(const SystemCall& call, int folder, int argument, std::string text, bool follow)
{
    const bool closingSlash = text.back() == '/';
    if (text[0] != '/')
    {
        const std::string start = PlaceOfDescriptor(call, folder);
        if (start.empty() || start[0] != '/')
        {
            return {argument, {text, EBADF}, closingSlash};
        }
        text.insert(0, start + "/");
    }
    Name name{argument, m_view.Resolve(text, follow, call.Thread()), closingSlash};
    m_subject = name.resolved.nameless ? text : name.resolved.path;
    return name;
}

void
Redirector::Settle(SystemCall& call, long result) const
{
    if (m_view.IsApart())
    {
        call.Answer(result);
    }
}

void
Redirector::Point(SystemCall& call, const Name& name) const
{
    if (m_view.IsApart() && name.argument != FileCall::NONE)
    {
        call.SetArgument(name.argument,
                         m_view.PlaceOf(name.resolved.path) + (name.closingSlash ? "/" : ""));
    }
}

void
Redirector::Look(SystemCall& call, const Name& name) const
{
    if (name.resolved.diverted)
    {
        name.resolved.error != 0 ? Settle(call, -name.resolved.error) : Point(call, name);
    }
}

bool
Redirector::Change(SystemCall& call, const Name& name, int openFlags)
{
    const std::string& path = name.resolved.path;
    if (name.resolved.error != 0 || path.empty())
    {
        Settle(call, path.empty() ? -EBUSY : -name.resolved.error);
        return false;
    }
    if (name.resolved.nameless || IsWithin(path, m_captureFolder))
    {
        return true;
    }
    // A copy would be writable where the user's file or folder is not.
    const std::string place = m_view.PlaceOf(path);
    const bool inPlace =
        (openFlags != 0 || m_use == FileCall::CHANGE) && StatusOf(place).st_mode != 0;
    const std::string guard = inPlace ? place : m_view.PlaceOf(path.substr(0, path.rfind('/')));
    if ((!inPlace || (openFlags & (O_ACCMODE | O_TRUNC)) != 0) && access(guard.c_str(), W_OK) != 0)
    {
        Settle(call, -errno);
        return false;
    }
    m_view.PrepareChange(path, m_process, openFlags);
    Point(call, name);
    return true;
}

void
Redirector::Open(SystemCall& call, const FileCall& kind)
{
    const int flags = IntegerAt(call, kind.flags, O_WRONLY | O_CREAT | O_TRUNC);
    const bool exclusive = (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0;
    const auto name = NameOf(call, kind.operand, (flags & O_NOFOLLOW) == 0 && !exclusive);
    if (!name)
    {
        return;
    }
    const std::string& path = name->resolved.path;
    const struct stat file = StatusOf(m_view.PlaceOf(path), name->resolved.nameless);
    const bool writes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0 && (flags & O_PATH) == 0;
    if (S_ISFIFO(file.st_mode) &&
        (name->resolved.nameless ? m_inherited.count(file.st_ino) != 0 : !m_view.IsClaimed(path)))
    {
        throw std::runtime_error("it is a pipe to another program");
    }
    if (S_ISDIR(file.st_mode))
    {
        m_listings.erase({m_process, path});
    }
    const bool ofProcess = IsWithin(path, "/proc") && std::isdigit(path.c_str()[6]) != 0;
    if (!writes || ofProcess || S_ISDIR(file.st_mode) || KeepsNothing(file))
    {
        return Look(call, *name);
    }
    if (S_ISCHR(file.st_mode) || S_ISBLK(file.st_mode) || IsWithin(path, "/proc") ||
        IsWithin(path, "/sys"))
    {
        throw std::runtime_error("it is a device, or part of the kernel");
    }
    if (file.st_mode == 0 ? (flags & O_CREAT) == 0 : exclusive)
    {
        return Settle(call, file.st_mode == 0 ? -ENOENT : -EEXIST);
    }
    if (IsWithin(path, m_captureFolder) && kind.flags != FileCall::NONE && !exclusive)
    {
        // Opening /dev/stdout must not wipe out the output so far.
        call.SetArgument(kind.flags, static_cast<uint64_t>((flags & ~O_TRUNC) | O_APPEND));
    }
    Change(call, *name, flags);
}

void
Redirector::Alter(SystemCall& call, const FileCall& kind, const Name& name)
{
    const std::string& path = name.resolved.path;
    const mode_t mode = StatusOf(m_view.PlaceOf(path)).st_mode;
    if (name.resolved.error == 0 && (mode != 0) == (kind.use == FileCall::CREATE))
    {
        return Settle(call, mode != 0 ? -EEXIST : -ENOENT);
    }
    // Neither of these is worth a copy of all that the folder holds.
    if (kind.use == FileCall::CHANGE && !S_ISREG(mode) && !S_ISLNK(mode))
    {
        return Settle(call, -name.resolved.error);
    }
    if (S_ISDIR(mode) && !m_view.List(path).empty())
    {
        return Settle(call, -ENOTEMPTY);
    }
    Change(call, name);
}

void
Redirector::Move(SystemCall& call, const FileCall& kind, const Name& from)
{
    const std::optional<Name> to = NameOf(call, kind.target, false);
    if (!to || StatusOf(m_view.PlaceOf(from.resolved.path)).st_mode == 0)
    {
        return Settle(call, -ENOENT);
    }
    // mv tries this first, when it is to move a file into a folder.
    if (S_ISDIR(StatusOf(m_view.PlaceOf(to->resolved.path)).st_mode) &&
        !m_view.List(to->resolved.path).empty())
    {
        return Settle(call, -EEXIST);
    }
    if (Change(call, from) && Change(call, *to))
    {
        m_view.NoteMove(from.resolved.path, to->resolved.path, m_process);
    }
}

void
Redirector::List(SystemCall& call)
{
    const int descriptor = IntegerAt(call, 0, 0);
    const std::string folder = m_view.PathOf(PlaceOfDescriptor(call, descriptor));
    if (!m_view.ListsDifferently(folder))
    {
        return;
    }
    auto& listings = m_listings[{m_process, folder}];
    const auto [listing, isNew] = listings.try_emplace(descriptor);
    std::deque<std::string>& names = listing->second;
    if (isNew)
    {
        const std::vector<std::string> all = m_view.List(folder);
        names = {".", ".."};
        names.insert(names.end(), all.begin(), all.end());
    }
    std::string records;
    for (; !names.empty(); names.pop_front())
    {
        const struct stat file = StatusOf(m_view.PlaceOf(folder + "/" + names.front()));
        dirent64 record{};
        record.d_ino = std::max<ino_t>(file.st_ino, 1);
        record.d_type = IFTODT(file.st_mode);
        const size_t length = offsetof(dirent64, d_name) +
                              names.front().copy(record.d_name, sizeof(record.d_name) - 1);
        record.d_reclen = (length / alignof(dirent64) + 1) * alignof(dirent64);
        if (records.size() + record.d_reclen > static_cast<unsigned>(call.Argument(2)))
        {
            break;
        }
        records.append(reinterpret_cast<const char*>(&record), record.d_reclen);
    }
    if (records.empty())
    {
        listings.erase(listing);
    }
    call.Answer(call.Write(call.Argument(1), records) ? static_cast<long>(records.size())
                                                      : -EFAULT);
}

void
Redirector::GetFolder(SystemCall& call) const
{
    const std::string place = PlaceOfDescriptor(call, AT_FDCWD);
    const std::string path = m_view.PathOf(place) + '\0';
    if (place != "/" && path.size() <= place.size())
    {
        const bool fits = path.size() <= call.Argument(1) && call.Write(call.Argument(0), path);
        call.Answer(fits ? static_cast<long>(path.size()) : -ERANGE);
    }
}

} // namespace ns3::fastcalendar
