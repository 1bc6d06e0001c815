// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BITMAP_H
#define FAST_CALENDAR_BITMAP_H

#include "bits.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// A set of bucket indices. A second level marks the words in use, so a search skips 4,096 at once.
class Bitmap
{
  public:
    static constexpr size_t NONE = SIZE_MAX;

    explicit Bitmap(size_t size)
        : m_summary(size / WORD + 1),
          m_words(m_summary + m_summary / WORD + 1)
    {
    }

    bool Test(size_t index) const
    {
        return (m_words[index / WORD] & Bit(index)) != 0;
    }

    void Set(size_t index)
    {
        m_words[index / WORD] |= Bit(index);
        m_words[m_summary + index / WORD / WORD] |= Bit(index / WORD);
    }

    void Clear(size_t index)
    {
        if ((m_words[index / WORD] &= ~Bit(index)) == 0)
        {
            m_words[m_summary + index / WORD / WORD] &= ~Bit(index / WORD);
        }
    }

    /// The lowest member that is at least `from`, or NONE.
    size_t FindFrom(size_t from) const
    {
        size_t word = from / WORD;
        const uint64_t here = m_words[word] & BitsFrom(from);
        if (here != 0)
        {
            return word * WORD + LowestBit(here);
        }
        uint64_t wanted = BitsFrom(word) << 1;
        for (size_t group = word / WORD; m_summary + group < m_words.size(); ++group)
        {
            const uint64_t used = m_words[m_summary + group] & wanted;
            if (used != 0)
            {
                word = group * WORD + LowestBit(used);
                return word * WORD + LowestBit(m_words[word]);
            }
            wanted = UINT64_MAX;
        }
        return NONE;
    }

    bool Empty() const
    {
        return FindFrom(0) == NONE;
    }

    size_t Bytes() const
    {
        return m_words.size() * sizeof(uint64_t);
    }

  private:
    static constexpr size_t WORD = 64;

    static uint64_t Bit(size_t index)
    {
        return uint64_t{1} << (index % WORD);
    }

    static uint64_t BitsFrom(size_t index)
    {
        return UINT64_MAX << (index % WORD);
    }

    size_t m_summary; ///< Where the second level starts in m_words.
    std::vector<uint64_t> m_words;
};

} // namespace fastcalendar
} // namespace ns3

#endif
