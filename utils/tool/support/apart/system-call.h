// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SYSTEM_CALL_H
#define FAST_CALENDAR_SYSTEM_CALL_H

#include "../descriptor.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <sys/types.h>
#include <sys/user.h>

namespace ns3::fastcalendar
{

/// A system call at which a traced thread has stopped. Only this class knows the processor.
class SystemCall
{
  public:
    using Arguments = std::array<uint64_t, 6>;

    /// As seccomp names this processor; 0 if its registers are not known here.
    static const uint32_t ARCHITECTURE;

    explicit SystemCall(pid_t thread);

    pid_t Thread() const
    {
        return m_thread;
    }

    uint64_t Argument(int index) const;
    /// Up to `bytes` of the thread's memory, and fewer where it ends.
    std::string Read(uint64_t address, size_t bytes) const;
    std::optional<std::string> ReadText(uint64_t address) const;
    bool Write(uint64_t address, const std::string& bytes) const;

    void SetArgument(int index, uint64_t value);
    /// Points an argument at a copy of these bytes, on the thread's stack. Throws if it cannot.
    void SetArgument(int index, const std::string& bytes);
    /// The call is not made, and returns this.
    void Answer(long result);

    /// Makes the changes. Returns the old arguments if they must be put back after the call,
    /// since compilers count on the kernel to leave them alone.
    std::optional<Arguments> Commit();
    void Restore(const Arguments& arguments);

  private:
#if defined(__x86_64__) || defined(__aarch64__)
    using Registers = user_regs_struct;
#else
    using Registers = std::array<unsigned long long, 9>;
#endif

    unsigned long long& Register(int index) const;
    void Store();

    pid_t m_thread;
    mutable Registers m_registers{};
    Descriptor m_memory;
    Arguments m_original{};
    uint64_t m_scratch;
    std::optional<long> m_answer;
};

} // namespace ns3::fastcalendar

#endif
