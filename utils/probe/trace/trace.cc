// SPDX-License-Identifier: GPL-2.0-only

#include "trace.h"

#include <boost/endian/arithmetic.hpp>
#include <cstring>
#include <memory>
#include <string_view>
#include <sys/resource.h>
#include <zstd.h>

namespace ns3::fastcalendar
{
namespace
{

using Word = boost::endian::little_uint32_t;

constexpr std::string_view MAGIC = "fast-calendar trace\n";
constexpr uint32_t FORMAT_VERSION = 1;
/// The fastest level that still packs a real trace to a few bytes an event.
constexpr int KEPT_LEVEL = 1;
/// Packing is most of what profiling costs, and this level does the least of it.
constexpr int TEMPORARY_LEVEL = -50;

struct Record
{
    uint8_t kind;
    boost::endian::little_uint64_t ts;
    Word uid;
};

constexpr size_t LARGEST_BLOCK = TraceWriter::BLOCK_OPERATIONS * sizeof(Record);

/// Records hold differences from these, which repeat far more than the values do.
struct Origin
{
    uint64_t ts = 0;
    uint32_t uid = 0;

    void Follow(const Operation& operation)
    {
        ts = operation.kind == Operation::POP ? operation.ts : ts;
        uid = operation.kind == Operation::INSERT ? operation.uid : uid;
    }
};

bool
HasUid(Operation::Kind kind)
{
    return kind == Operation::INSERT || kind == Operation::REMOVE;
}

void
WriteWord(std::ostream& file, size_t value)
{
    const Word word = static_cast<uint32_t>(value);
    file.write(reinterpret_cast<const char*>(word.data()), sizeof(word));
}

void
FlushOrThrow(std::ostream& file, const std::filesystem::path& path)
{
    if (!file.flush())
    {
        throw std::runtime_error("cannot write the trace in " + path.parent_path().string() + ": " +
                                 std::strerror(errno));
    }
}

} // namespace

/// Kept from block to block: large allocations would stir the heap of the program being recorded.
struct TraceWriter::Packer
{
    int level = KEPT_LEVEL;
    std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::vector<Record> records;
    std::vector<char> frame = std::vector<char>(ZSTD_compressBound(LARGEST_BLOCK));

    /// Returns the size of the frame.
    size_t Pack(const std::vector<Operation>& block)
    {
        records.clear();
        Origin origin;
        for (const Operation& operation : block)
        {
            records.push_back({operation.kind, operation.ts - origin.ts,
                               HasUid(operation.kind) ? operation.uid - origin.uid : 0});
            origin.Follow(operation);
        }
        ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, level);
        ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, 1);
        const size_t size = ZSTD_compress2(zstd.get(), frame.data(), frame.size(), records.data(),
                                           records.size() * sizeof(Record));
        if (ZSTD_isError(size) != 0)
        {
            throw std::runtime_error(std::string("cannot compress the trace: ") +
                                     ZSTD_getErrorName(size));
        }
        return size;
    }
};

bool
FitsInAFile(uint64_t bytes)
{
    rlimit limit{};
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur;
}

TraceWriter::TraceWriter(std::filesystem::path path, bool kept)
    : m_path(std::move(path)),
      m_packer(std::make_unique<Packer>())
{
    m_packer->level = kept ? KEPT_LEVEL : TEMPORARY_LEVEL;
}

TraceWriter::~TraceWriter() = default;

uint64_t
TraceWriter::Flush()
{
    if (m_block.empty() && m_bytes > 0)
    {
        return m_bytes;
    }
    const size_t size = m_packer->Pack(m_block);
    m_block.clear();
    const bool isFirst = m_bytes == 0;
    m_bytes += (isFirst ? MAGIC.size() + sizeof(Word) : 0) + sizeof(Word) + size;
    std::ofstream file;
    errno = EFBIG;
    // Room is left for the seal.
    if (FitsInAFile(m_bytes + sizeof(Word)))
    {
        file.open(m_path, std::ios::binary | (isFirst ? std::ios::trunc : std::ios::app));
    }
    if (isFirst)
    {
        file << MAGIC;
        WriteWord(file, FORMAT_VERSION);
    }
    WriteWord(file, size);
    file.write(m_packer->frame.data(), static_cast<std::streamsize>(size));
    FlushOrThrow(file, m_path);
    return m_bytes;
}

void
TraceWriter::Seal(const std::filesystem::path& path, uint64_t bytes)
{
    std::filesystem::resize_file(path, bytes);
    std::ofstream file(path, std::ios::binary | std::ios::app);
    WriteWord(file, 0);
    FlushOrThrow(file, path);
}

TraceReader::TraceReader(const std::filesystem::path& path)
    : m_path(path),
      m_file(path, std::ios::binary)
{
    if (!m_file)
    {
        Reject(std::string("cannot be read: ") + std::strerror(errno));
    }
    std::string magic(MAGIC.size(), '\0');
    m_file.read(magic.data(), MAGIC.size());
    if (magic != MAGIC)
    {
        Reject("is not a fast-calendar trace");
    }
    Word version;
    ReadExactly(&version, sizeof(version));
    if (version != FORMAT_VERSION)
    {
        Reject("has trace format " + std::to_string(version) +
               ", which needs a newer fast-calendar");
    }
}

bool
TraceReader::Read(std::vector<Operation>& block)
{
    Word frameSize;
    ReadExactly(&frameSize, sizeof(frameSize));
    if (frameSize == 0)
    {
        if (m_file.peek() != EOF)
        {
            Reject("is damaged: it goes on after its end");
        }
        return false;
    }
    if (frameSize > ZSTD_compressBound(LARGEST_BLOCK))
    {
        Reject("is damaged: a block is too long");
    }
    std::vector<char> frame(frameSize);
    ReadExactly(frame.data(), frame.size());
    std::vector<Record> records(TraceWriter::BLOCK_OPERATIONS);
    const size_t size = ZSTD_decompress(records.data(), LARGEST_BLOCK, frame.data(), frame.size());
    if (ZSTD_isError(size) != 0 || size % sizeof(Record) != 0)
    {
        Reject("is damaged: a block does not unpack");
    }
    records.resize(size / sizeof(Record));

    block.clear();
    Origin origin;
    for (const Record& record : records)
    {
        const auto kind = static_cast<Operation::Kind>(record.kind);
        block.push_back({origin.ts + record.ts, HasUid(kind) ? origin.uid + record.uid : 0, kind});
        origin.Follow(block.back());
        Account(block.back());
    }
    return true;
}

void
TraceReader::Account(const Operation& operation)
{
    if (operation.kind > Operation::RESTART)
    {
        Reject("is damaged: it has an unknown operation");
    }
    if (operation.kind == Operation::INSERT)
    {
        m_peakPending = std::max(m_peakPending, ++m_pending);
    }
    else if (operation.kind == Operation::RESTART)
    {
        m_pending = 0;
    }
    else if (m_pending == 0)
    {
        Reject("is damaged: it takes an event from an empty queue");
    }
    else if (operation.kind != Operation::PEEK)
    {
        --m_pending;
    }
}

void
TraceReader::ReadExactly(void* to, size_t bytes)
{
    if (!m_file.read(static_cast<char*>(to), static_cast<std::streamsize>(bytes)))
    {
        Reject("is truncated");
    }
}

void
TraceReader::Reject(const std::string& fault) const
{
    throw std::runtime_error(m_path.string() + " " + fault);
}

} // namespace ns3::fastcalendar
