// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MOVEMENT_FILE_H
#define FAST_CALENDAR_MOVEMENT_FILE_H

#include "movement-text.h"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

// Reads movement files: ns-2's, which are Tcl, and BonnMotion's own, which are lines of numbers.
// movements.h makes nodes follow them.
namespace scenario
{

/// ns-3's clock ends at 9.2e9 s.
constexpr double LATEST_SECONDS = 9e9;

/// x, y and z in metres.
using Point = std::array<double, 3>;

/// At a time, a node sets off for a point, or is put there and stands.
struct Move
{
    double at;
    /// An axis that the statement leaves as it is holds NaN.
    Point to;
    /// In metres a second; infinite if the node is put there.
    double speed;
    uint32_t node;
};

struct Movements
{
    std::string format;
    /// Where each node is at first, by its number in the file. The numbers may have gaps.
    std::map<uint32_t, Point> starts;
    /// In the file's order.
    std::deque<Move> moves;
};

class MovementReader
{
  public:
    /// Ends the program, with the file, line and cause, at anything that it cannot understand.
    static Movements Read(const std::string& path)
    {
        MovementReader reader(path);
        reader.m_text.ForEachLine([&](std::string_view line) { reader.ReadLine(line); });
        if (!reader.m_tracks.empty())
        {
            reader.FollowTracks();
        }
        Require(!reader.m_result.starts.empty(), path + " has no movement statements");
        return std::move(reader.m_result);
    }

  private:
    /// One line of a BonnMotion file: a time and a point, again and again.
    struct Track
    {
        size_t line;
        std::vector<double> numbers;
    };

    struct Misfit
    {
        size_t line;
        std::string cause;
    };

    explicit MovementReader(std::string path)
        : m_text(std::move(path))
    {
    }

    static bool IsTime(double seconds)
    {
        return seconds >= 0 && seconds <= LATEST_SECONDS;
    }

    void ReadLine(std::string_view line)
    {
        if (line.empty() || line.front() == '#')
        {
            m_saysThreeDimensions |= line.substr(0, 3) == "#3D";
        }
        else if (!m_tracks.empty() ||
                 (m_result.format.empty() && line.find_first_of("0123456789.+-") == 0))
        {
            ReadTrack(line);
        }
        else
        {
            m_result.format = "ns-2";
            ReadScript(line, std::nullopt);
        }
    }

    // ns-2's format.

    void ReadScript(std::string_view script, std::optional<double> at)
    {
        while (!script.empty())
        {
            if (const Words words = m_text.TakeCommand(script); !words.empty())
            {
                ReadCommand(words, at);
            }
        }
    }

    void ReadCommand(const Words& words, std::optional<double> at)
    {
        if (MovesNothing(words))
        {
            return;
        }
        if (words[0] != "$ns_" && words[0] != "$ns")
        {
            ReadNodeCommand(words, at);
            return;
        }
        if (at || words.size() < 4 || words[1] != "at")
        {
            m_text.Fail("expected $ns_ at TIME \"STATEMENT\"");
        }
        const double time = m_text.Number(words[2]);
        if (!IsTime(time))
        {
            m_text.Fail("the time " + Quoted(words[2]) + " is not from 0 to 9e9 s");
        }
        if (words.size() == 4)
        {
            ReadScript(words[3], time);
        }
        else
        {
            ReadCommand({words.begin() + 3, words.end()}, time);
        }
    }

    /// What generators write for ns-2's routing oracle, its animator, its radios and SUMO's
    /// traffic.
    static bool MovesNothing(const Words& words)
    {
        const std::string_view verb = words.size() > 1 ? words[1] : "";
        return words[0] == "$god_" || (words[0] == "set" && verb == "god_") ||
               verb == "initial_node_pos" || verb == "color" || verb == "label" ||
               verb == "switch" || (verb == "random-motion" && words.back() == "0") ||
               (words[0].substr(0, 3) == "$g(" && (verb == "start" || verb == "stop"));
    }

    void ReadNodeCommand(const Words& words, std::optional<double> at)
    {
        const uint32_t node = NodeNumber(words[0]);
        Point& start = m_result.starts[node];
        const std::string_view verb = words.size() > 1 ? words[1] : "";
        Move move{at.value_or(0), {NAN, NAN, NAN}, INFINITY, node};
        if (verb == "set")
        {
            const Words axes{"X_", "Y_", "Z_"};
            const size_t axis =
                std::find(axes.begin(), axes.end(), words.size() == 4 ? words[2] : "") -
                axes.begin();
            if (axis == axes.size())
            {
                m_text.Fail("set takes X_, Y_ or Z_, and one number");
            }
            m_saysThreeDimensions |= axis == 2;
            (at ? move.to : start)[axis] = m_text.Number(words[3]);
            if (!at)
            {
                return;
            }
        }
        else if (verb == "setdest")
        {
            // BonnMotion adds a fourth number: z if it has set Z_, and else a disaster area's
            // status.
            if (words.size() != 5 && (words.size() != 6 || !m_saysThreeDimensions))
            {
                m_text.Fail(
                    "setdest takes x, y and a speed; or, after a set Z_, x, y, z and a speed");
            }
            std::transform(words.begin() + 2, words.end() - 1, move.to.begin(),
                           [this](std::string_view word) { return m_text.Number(word); });
            move.speed = m_text.Number(words.back());
            if (move.speed < 0)
            {
                m_text.Fail("the speed " + Quoted(words.back()) + " is negative");
            }
        }
        else
        {
            m_text.Fail("expected set or setdest after the node, not " + Quoted(verb));
        }
        m_result.moves.push_back(move);
    }

    /// The array of nodes may have any name, but only one: two would share their numbers.
    uint32_t NodeNumber(std::string_view word)
    {
        word.remove_prefix(word.substr(0, 2) == "\\$" ? 1 : 0);
        const size_t open = word.find('(');
        if (open == std::string_view::npos || word.front() != '$' || word.back() != ')')
        {
            m_text.Fail("expected $ns_ or a node, such as $node_(0), not " + Quoted(word));
        }
        const std::string digits(word.substr(open + 1, word.size() - open - 2));
        if (digits.empty() || digits.size() > 9 ||
            digits.find_first_not_of("0123456789") != std::string::npos)
        {
            m_text.Fail("the node " + Quoted(word) + " needs a number from 0 to 999999999");
        }
        if (m_nodeArray.empty())
        {
            m_nodeArray = word.substr(0, open);
        }
        if (word.substr(0, open) != m_nodeArray)
        {
            m_text.Fail("the node " + Quoted(word) + " is not in " + Quoted(m_nodeArray) +
                        ", as those before it are");
        }
        return std::stoul(digits);
    }

    // BonnMotion's format.

    void ReadTrack(std::string_view line)
    {
        m_tracks.push_back({m_text.Line(), {}});
        while (!line.empty())
        {
            for (const std::string_view word : m_text.TakeCommand(line))
            {
                m_tracks.back().numbers.push_back(m_text.Number(word));
            }
        }
    }

    /// The first line that cannot be waypoints of a time and so many coordinates.
    std::optional<Misfit> FindMisfit(size_t dimensions) const
    {
        const size_t step = dimensions + 1;
        const std::string form = dimensions == 2 ? "time x y" : "time x y z";
        for (const auto& [line, numbers] : m_tracks)
        {
            if (numbers.empty() || numbers.size() % step != 0)
            {
                return Misfit{line, std::to_string(numbers.size()) +
                                        " numbers do not make BonnMotion's waypoints of " + form};
            }
            for (size_t i = 0; i < numbers.size(); i += step)
            {
                const double* now = &numbers[i];
                const bool follows =
                    i == 0 || *now > *(now - step) || std::equal(now - step, now, now);
                if (!follows || !IsTime(*now))
                {
                    return Misfit{line, "waypoint " + std::to_string(i / step + 1) + " (" + form +
                                            (follows ? ") has a time that is not from 0 to 9e9 s"
                                                     : ") is no later than the one before")};
                }
            }
        }
        return std::nullopt;
    }

    /// BonnMotion starts a file in three dimensions with #3D. Other writers leave that out, so a
    /// file also has three if it cannot have two.
    size_t CountDimensions()
    {
        const auto ofTwo = m_saysThreeDimensions ? Misfit{0, ""} : FindMisfit(2);
        if (!ofTwo)
        {
            return 2;
        }
        const auto ofThree = FindMisfit(3);
        if (!ofThree)
        {
            return 3;
        }
        const Misfit& later = ofThree->line > ofTwo->line ? *ofThree : *ofTwo;
        m_text.FailAt(later.line, later.cause);
    }

    void FollowTracks()
    {
        const size_t dimensions = CountDimensions();
        m_result.format = "BonnMotion, in " + std::to_string(dimensions) + " dimensions";
        for (uint32_t node = 0; node < m_tracks.size(); ++node)
        {
            const std::vector<double> numbers = std::move(m_tracks[node].numbers);
            const auto pointAt = [&](size_t i) {
                return Point{numbers[i + 1], numbers[i + 2], dimensions == 3 ? numbers[i + 3] : 0};
            };
            m_result.starts[node] = pointAt(0);
            for (size_t i = 0, next = dimensions + 1; next < numbers.size();
                 i = next, next += dimensions + 1)
            {
                const Point from = pointAt(i);
                const Point to = pointAt(next);
                if (to != from)
                {
                    const double metres =
                        std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
                    m_result.moves.push_back(
                        {numbers[i], to, metres / (numbers[next] - numbers[i]), node});
                }
            }
        }
    }

    MovementText m_text;
    std::string m_nodeArray;
    bool m_saysThreeDimensions = false;
    std::vector<Track> m_tracks;
    Movements m_result;
};

} // namespace scenario

#endif
