// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TRACE_H
#define FAST_CALENDAR_TRACE_H

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

namespace ns3::fastcalendar
{

/// One call to a scheduler. doc/benchmarks.md describes how a file stores them.
struct Operation
{
    enum Kind : uint8_t
    {
        INSERT,
        POP,
        REMOVE,
        PEEK,
        RESTART ///< A new simulation begins, with a new scheduler.
    };

    uint64_t ts;
    uint32_t uid;
    Kind kind;
};

/// False if `ulimit -f` forbids this size. To write past that would end the process with a signal.
bool FitsInAFile(uint64_t bytes);

/// Writes a trace a block at a time. Throws std::runtime_error if the file cannot take it.
/// The file is open only during a Flush, since the program around us may close any descriptor.
class TraceWriter
{
  public:
    /// A trace that is not `kept` is packed faster and less tightly.
    explicit TraceWriter(std::filesystem::path path, bool kept = true);
    ~TraceWriter();

    /// Returns true when a block is full and wants a Flush.
    bool Add(const Operation& operation)
    {
        m_block.push_back(operation);
        return m_block.size() == BLOCK_OPERATIONS;
    }

    /// Writes what was added, and returns the size of the file.
    uint64_t Flush();

    /// Ends a trace after its first `bytes`, a size that Flush returned. This is apart from the
    /// writer, so that the trace of a program that crashed can be kept.
    static void Seal(const std::filesystem::path& path, uint64_t bytes);

    /// Large enough to compress well, small enough to stay in the cache.
    static constexpr size_t BLOCK_OPERATIONS = 16384;

  private:
    struct Packer;

    std::filesystem::path m_path;
    uint64_t m_bytes = 0;
    std::unique_ptr<Packer> m_packer;
    std::vector<Operation> m_block;
};

/// Reads a trace a block at a time. Throws std::runtime_error, naming the file and its fault.
class TraceReader
{
  public:
    explicit TraceReader(const std::filesystem::path& path);

    /// Returns false at the end of the trace.
    bool Read(std::vector<Operation>& block);

    uint64_t PeakPending() const
    {
        return m_peakPending;
    }

  private:
    [[noreturn]] void Reject(const std::string& fault) const;
    void ReadExactly(void* to, size_t bytes);
    void Account(const Operation& operation);

    std::filesystem::path m_path;
    std::ifstream m_file;
    uint64_t m_pending = 0;
    uint64_t m_peakPending = 0;
};

} // namespace ns3::fastcalendar

#endif
