// SPDX-License-Identifier: GPL-2.0-only

#include "effort.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

// The price of each kind of QueueWork, as measured on the benchmark's loads.

constexpr double MOVE = 2;
constexpr double SURPRISE = 4;
constexpr double STEP = 1.2;
constexpr double SKIPPED = 0.3;
constexpr double VISIT = 4;
constexpr double RERANK = 20;
constexpr double TURN = 30;
constexpr double REFILL = 120;
constexpr double SPLIT = 300;
constexpr double RELEASE = 400;

} // namespace

Bill
BillFor(const Effort& from, const Effort& to)
{
    Bill bill{};
    bill.events = static_cast<double>(to.events - from.events + 1);
    const double share = 1 / bill.events;
    const auto each = [&](uint64_t QueueWork::*count) {
        return static_cast<double>(to.work.*count - from.work.*count) * share;
    };
    bill.searching = SURPRISE * each(&QueueWork::surprises) + STEP * each(&QueueWork::stepped);

    const double deferred = each(&QueueWork::deferred);
    const double loaded = each(&QueueWork::loaded);
    const double moving = MOVE * (loaded + each(&QueueWork::moved)) +
                          VISIT * each(&QueueWork::visited) + SPLIT * each(&QueueWork::splits);
    // Events that were in the calendar before would have had to leave it anyway.
    const double forNewEvents = deferred < loaded ? deferred / loaded : 1;
    // Where both places are common, an insert's place is hard to foresee, unless events come in
    // long runs. Batches then need no sorting.
    const double unforeseen =
        Clamp(1 - deferred, 0.0, std::min(deferred, each(&QueueWork::scattered)));
    bill.fetching = moving * forNewEvents + 2 * SURPRISE * unforeseen +
                    REFILL * each(&QueueWork::refills) + TURN * each(&QueueWork::turns) +
                    SURPRISE * each(&QueueWork::skips) + SKIPPED * each(&QueueWork::skipped);

    bill.removing = SURPRISE * each(&QueueWork::removals);
    bill.releasing = RELEASE * each(&QueueWork::releases);
    bill.ranking = RERANK * each(&QueueWork::reranks);
    return bill;
}

} // namespace fastcalendar
} // namespace ns3
