// SPDX-License-Identifier: GPL-2.0-only

#include "system-call.h"

#include <climits>
#include <elf.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <stdexcept>
#include <sys/ptrace.h>
#include <sys/uio.h>

namespace ns3::fastcalendar
{

namespace
{

/// Indexes for Register, after those of the arguments.
enum
{
    NUMBER = 6,
    RESULT,
    STACK
};

/// A function may keep data this far below the stack pointer.
constexpr uint64_t RED_ZONE = 128;
constexpr uint64_t STACK_ALIGNMENT = 16;

} // namespace

#if defined(__x86_64__)
const uint32_t SystemCall::ARCHITECTURE = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
const uint32_t SystemCall::ARCHITECTURE = AUDIT_ARCH_AARCH64;
#else
const uint32_t SystemCall::ARCHITECTURE = 0;
#endif

unsigned long long&
SystemCall::Register(int index) const
{
    Registers& r = m_registers;
#if defined(__x86_64__)
    const std::array all{&r.rdi, &r.rsi, &r.rdx, &r.r10, &r.r8, &r.r9, &r.orig_rax, &r.rax, &r.rsp};
    return *all.at(index);
#elif defined(__aarch64__)
    return index == STACK ? r.sp : r.regs[index == NUMBER ? 8 : index == RESULT ? 0 : index];
#else
    return r.at(index);
#endif
}

SystemCall::SystemCall(pid_t thread)
    : m_thread(thread),
      m_memory(open(("/proc/" + std::to_string(thread) + "/mem").c_str(), O_RDWR | O_CLOEXEC))
{
    iovec registers{&m_registers, sizeof(m_registers)};
    ptrace(PTRACE_GETREGSET, thread, NT_PRSTATUS, &registers);
    for (int i = 0; i < NUMBER; ++i)
    {
        m_original[i] = Register(i);
    }
    m_scratch = Register(STACK) - RED_ZONE;
}

uint64_t
SystemCall::Argument(int index) const
{
    return m_original.at(index);
}

std::string
SystemCall::Read(uint64_t address, size_t bytes) const
{
    std::string data(bytes, '\0');
    const ssize_t count = pread(m_memory.Get(), data.data(), bytes, static_cast<off_t>(address));
    data.resize(count > 0 ? static_cast<size_t>(count) : 0);
    return data;
}

std::optional<std::string>
SystemCall::ReadText(uint64_t address) const
{
    const std::string data = Read(address, PATH_MAX);
    const size_t end = data.find('\0');
    return end == std::string::npos ? std::nullopt : std::optional(data.substr(0, end));
}

bool
SystemCall::Write(uint64_t address, const std::string& bytes) const
{
    return pwrite(m_memory.Get(), bytes.data(), bytes.size(), static_cast<off_t>(address)) ==
           static_cast<ssize_t>(bytes.size());
}

void
SystemCall::SetArgument(int index, uint64_t value)
{
    Register(index) = value;
}

void
SystemCall::SetArgument(int index, const std::string& bytes)
{
    m_scratch = (m_scratch - bytes.size() - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
    if (!Write(m_scratch, bytes + '\0'))
    {
        throw std::runtime_error("the process's memory cannot be written");
    }
    SetArgument(index, m_scratch);
}

void
SystemCall::Answer(long result)
{
    m_answer = result;
}

std::optional<SystemCall::Arguments>
SystemCall::Commit()
{
    bool changed = false;
    for (int i = 0; i < NUMBER; ++i)
    {
        Register(i) = m_answer ? m_original[i] : Register(i);
        changed = changed || Register(i) != m_original[i];
    }
    if (m_answer)
    {
        // The kernel skips call number -1.
#if defined(__aarch64__)
        int none = -1;
        iovec number{&none, sizeof(none)};
        ptrace(PTRACE_SETREGSET, m_thread, NT_ARM_SYSTEM_CALL, &number);
#else
        Register(NUMBER) = ULLONG_MAX;
#endif
        Register(RESULT) = static_cast<unsigned long long>(*m_answer);
    }
    if (m_answer || changed)
    {
        Store();
    }
    return changed ? std::optional(m_original) : std::nullopt;
}

void
SystemCall::Restore(const Arguments& arguments)
{
    // On Arm the result takes the first argument's register.
    const unsigned long long result = Register(RESULT);
    for (int i = 0; i < NUMBER; ++i)
    {
        Register(i) = arguments[i];
    }
    Register(RESULT) = result;
    Store();
}

void
SystemCall::Store()
{
    iovec registers{&m_registers, sizeof(m_registers)};
    ptrace(PTRACE_SETREGSET, m_thread, NT_PRSTATUS, &registers);
}

} // namespace ns3::fastcalendar
