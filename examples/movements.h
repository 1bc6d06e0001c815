// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MOVEMENTS_H
#define FAST_CALENDAR_MOVEMENTS_H

#include "movement-file.h"

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/node-container.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

// Makes nodes follow a movement file. Like ns-3's Ns2MobilityHelper, it queues every start and
// arrival before the run. doc/ns3-faults.md says why that helper is not used.
namespace scenario
{

/// Turns one node's moves, in the order of time, into events.
class Traveller
{
  public:
    Traveller(const ns3::Ptr<ns3::Node>& node, const Point& start)
        : m_from(start),
          m_to(start)
    {
        m_model->SetPosition(ToVector(start));
        node->AggregateObject(m_model);
    }

    void Make(const Move& move)
    {
        const bool wasMoving = move.at < m_arrival;
        m_from = PlaceAt(move.at);
        if (wasMoving)
        {
            m_arrivalEvent.Cancel();
        }
        double squares = 0;
        for (size_t axis = 0; axis < m_to.size(); ++axis)
        {
            m_to[axis] =
                std::isnan(move.to[axis]) || move.speed == 0 ? m_from[axis] : move.to[axis];
            squares += std::pow(m_to[axis] - m_from[axis], 2);
        }
        const double seconds = squares == 0 ? 0 : std::sqrt(squares) / move.speed;
        m_departure = move.at;
        m_arrival = move.at + seconds;
        if (seconds > 0)
        {
            for (size_t axis = 0; axis < m_to.size(); ++axis)
            {
                m_velocity[axis] = (m_to[axis] - m_from[axis]) / seconds;
            }
            ns3::Simulator::Schedule(ns3::Seconds(move.at), &Model::SetVelocity, m_model,
                                     ToVector(m_velocity));
        }
        // A node that stands needs no event to be sent to where it is.
        const bool staysPut =
            seconds == 0 && !wasMoving && move.speed > 0 && !std::isinf(move.speed);
        if (!staysPut && m_arrival <= LATEST_SECONDS)
        {
            // This stops the node, and makes up for the rounding of its times to nanoseconds.
            m_arrivalEvent = ns3::Simulator::Schedule(ns3::Seconds(m_arrival), &Model::SetPosition,
                                                      m_model, ToVector(m_to));
        }
    }

  private:
    using Model = ns3::ConstantVelocityMobilityModel;

    static ns3::Vector ToVector(const Point& point)
    {
        return {point[0], point[1], point[2]};
    }

    Point PlaceAt(double time) const
    {
        Point place = m_to;
        for (size_t axis = 0; axis < place.size() && time < m_arrival; ++axis)
        {
            place[axis] = m_from[axis] + m_velocity[axis] * (time - m_departure);
        }
        return place;
    }

    ns3::Ptr<Model> m_model = ns3::CreateObject<Model>();
    Point m_from;
    Point m_to;
    Point m_velocity{};
    double m_departure = 0;
    double m_arrival = 0;
    ns3::EventId m_arrivalEvent;
};

inline bool
IsEachNodeInOrder(const std::deque<Move>& moves)
{
    std::unordered_map<uint32_t, double> latest;
    return std::all_of(moves.begin(), moves.end(), [&](const Move& move) {
        return std::exchange(latest[move.node], move.at) <= move.at;
    });
}

/// The nodes follow the file's nodes with the lowest numbers. The file may have more, not fewer.
inline void
Follow(Movements movements, const ns3::NodeContainer& nodes)
{
    std::unordered_map<uint32_t, Traveller> travellers;
    auto start = movements.starts.begin();
    for (auto node = nodes.Begin(); node != nodes.End(); ++node, ++start)
    {
        travellers.try_emplace(start->first, *node, start->second);
    }
    // The file's own order is kept if it will do, since that is the load which ns-3's helper makes.
    std::deque<Move>& moves = movements.moves;
    if (!IsEachNodeInOrder(moves))
    {
        std::stable_sort(moves.begin(), moves.end(),
                         [](const Move& a, const Move& b) { return a.at < b.at; });
    }
    for (; !moves.empty(); moves.pop_front())
    {
        if (const auto found = travellers.find(moves.front().node); found != travellers.end())
        {
            found->second.Make(moves.front());
        }
    }
}

} // namespace scenario

#endif
