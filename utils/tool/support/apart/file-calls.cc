// SPDX-License-Identifier: GPL-2.0-only

#include "file-calls.h"

#include "system-call.h"

#include <cerrno>
#include <cstddef>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace ns3::fastcalendar
{

namespace
{

// Numbers from 424 on are the same on every processor, and old headers lack them.
constexpr long IO_URING_SETUP = 425;
constexpr long OPENAT2 = 437;
constexpr long FACCESSAT2 = 439;
/// It is fchmodat2. No call from here on has been looked at, so each may be a way round.
constexpr long FIRST_UNKNOWN = 452;

} // namespace

const std::vector<FileCall>&
FileCalls()
{
    using C = FileCall;
    constexpr C::Operand NAME{C::NONE, 0};
    constexpr C::Operand AT{0, 1};
    constexpr C::Operand DESCRIPTOR{0, C::NONE};
    static const std::vector<FileCall> calls{
        {SYS_openat, C::OPEN, AT, true, 2},
#ifdef SYS_newfstatat
        {SYS_newfstatat, C::LOOK, AT, true, 3},
#endif
        {SYS_statx, C::LOOK, AT, true, 2},
        {SYS_faccessat, C::LOOK, AT},
        {FACCESSAT2, C::LOOK, AT, true, 3},
        {SYS_readlinkat, C::LOOK, AT, false},
        {SYS_execve, C::LOOK, NAME},
        {SYS_execveat, C::LOOK, AT, true, 4},
        {SYS_chdir, C::LOOK, NAME},
        {SYS_statfs, C::LOOK, NAME},
        {SYS_getxattr, C::LOOK, NAME},
        {SYS_lgetxattr, C::LOOK, NAME, false},
        {SYS_listxattr, C::LOOK, NAME},
        {SYS_llistxattr, C::LOOK, NAME, false},
        {SYS_inotify_add_watch, C::LOOK, {C::NONE, 1}},
        {SYS_truncate, C::CHANGE, NAME},
        {SYS_fchmodat, C::CHANGE, AT},
        {SYS_fchownat, C::CHANGE, AT, true, 4},
        {SYS_utimensat, C::CHANGE, AT, true, 3},
        {SYS_setxattr, C::CHANGE, NAME},
        {SYS_lsetxattr, C::CHANGE, NAME, false},
        {SYS_removexattr, C::CHANGE, NAME},
        {SYS_lremovexattr, C::CHANGE, NAME, false},
        {SYS_fchmod, C::CHANGE, DESCRIPTOR},
        {SYS_fchown, C::CHANGE, DESCRIPTOR},
        {SYS_fsetxattr, C::CHANGE, DESCRIPTOR},
        {SYS_fremovexattr, C::CHANGE, DESCRIPTOR},
        {SYS_mkdirat, C::CREATE, AT, false},
        {SYS_mknodat, C::CREATE, AT, false},
        {SYS_symlinkat, C::CREATE, {1, 2}, false},
        {SYS_unlinkat, C::REMOVE, AT, false},
#ifdef SYS_renameat
        {SYS_renameat, C::RENAME, AT, false, C::NONE, {2, 3}},
#endif
        {SYS_renameat2, C::RENAME, AT, false, C::NONE, {2, 3}},
        {SYS_linkat, C::LINK, AT, false, 4, {2, 3}},
        {SYS_getdents64, C::LIST, DESCRIPTOR},
        {SYS_getcwd, C::GET_FOLDER, {}},
        {SYS_bind, C::BIND, {}, false},
        {SYS_connect, C::CONNECT, {}},
#ifdef __x86_64__
        {SYS_open, C::OPEN, NAME, true, 1},
        {SYS_creat, C::OPEN, NAME},
        {SYS_stat, C::LOOK, NAME},
        {SYS_lstat, C::LOOK, NAME, false},
        {SYS_access, C::LOOK, NAME},
        {SYS_readlink, C::LOOK, NAME, false},
        {SYS_chmod, C::CHANGE, NAME},
        {SYS_chown, C::CHANGE, NAME},
        {SYS_lchown, C::CHANGE, NAME, false},
        {SYS_utime, C::CHANGE, NAME},
        {SYS_utimes, C::CHANGE, NAME},
        {SYS_futimesat, C::CHANGE, AT},
        {SYS_mkdir, C::CREATE, NAME, false},
        {SYS_mknod, C::CREATE, NAME, false},
        {SYS_symlink, C::CREATE, {C::NONE, 1}, false},
        {SYS_unlink, C::REMOVE, NAME, false},
        {SYS_rmdir, C::REMOVE, NAME, false},
        {SYS_rename, C::RENAME, NAME, false, C::NONE, {C::NONE, 1}},
        {SYS_link, C::LINK, NAME, false, C::NONE, {C::NONE, 1}},
#endif
    };
    return calls;
}

bool
TrapFileCalls()
{
    constexpr uint32_t ABSENT = SECCOMP_RET_ERRNO | ENOSYS;
    std::vector<sock_filter> filter{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SystemCall::ARCHITECTURE, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE | FOREIGN_CALL),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    const auto when = [&filter](uint16_t test, long number, uint32_t action) {
        const auto code = static_cast<uint16_t>(BPF_JMP | test | BPF_K);
        filter.push_back(BPF_JUMP(code, static_cast<uint32_t>(number), 0, 1));
        filter.push_back(BPF_STMT(BPF_RET | BPF_K, action));
    };
    when(BPF_JGE, FIRST_UNKNOWN, ABSENT);
    when(BPF_JEQ, IO_URING_SETUP, ABSENT);
    when(BPF_JEQ, OPENAT2, ABSENT);
    when(BPF_JEQ, SYS_open_by_handle_at, ABSENT);
    for (uint32_t i = 0; i < FileCalls().size(); ++i)
    {
        when(BPF_JEQ, FileCalls()[i].number, SECCOMP_RET_TRACE | i);
    }
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

} // namespace ns3::fastcalendar
