// SPDX-License-Identifier: GPL-2.0-only

// An M/M/1 queue, first come first served, whose arrivals are all scheduled before the run.
// With --patience, a waiting customer has a timer for giving up, which service removes.

#include "scenario.h"

#include <list>

using namespace ns3;

namespace
{

class Counter
{
  public:
    Counter(double serviceRate, double meanPatience)
        : m_meanService(1 / serviceRate),
          m_meanPatience(meanPatience)
    {
    }

    void Arrive()
    {
        const auto customer = m_line.insert(m_line.end(), {Simulator::Now(), EventId()});
        if (!m_busy)
        {
            ServeNext();
        }
        else if (m_meanPatience > 0)
        {
            customer->timer =
                Simulator::Schedule(Draw(m_meanPatience), &Counter::GiveUp, this, customer);
        }
    }

    void Report() const
    {
        std::cout << "Served: " << m_served << "\nGave up: " << m_gaveUp
                  << "\nMean wait: " << m_totalWait / static_cast<double>(m_served) << " s\n";
    }

  private:
    struct Customer
    {
        Time arrival;
        EventId timer;
    };

    Time Draw(double mean)
    {
        return Seconds(m_random->GetValue(mean, 0));
    }

    void ServeNext()
    {
        m_busy = !m_line.empty();
        if (m_busy)
        {
            Simulator::Remove(m_line.front().timer);
            m_totalWait += (Simulator::Now() - m_line.front().arrival).GetSeconds();
            ++m_served;
            m_line.pop_front();
            Simulator::Schedule(Draw(m_meanService), &Counter::ServeNext, this);
        }
    }

    void GiveUp(std::list<Customer>::iterator customer)
    {
        m_line.erase(customer);
        ++m_gaveUp;
    }

    double m_meanService;
    double m_meanPatience;
    Ptr<ExponentialRandomVariable> m_random = CreateObject<ExponentialRandomVariable>();
    std::list<Customer> m_line;
    bool m_busy = false;
    uint64_t m_served = 0;
    uint64_t m_gaveUp = 0;
    double m_totalWait = 0;
};

} // namespace

int
main(int argc, char* argv[])
{
    uint32_t arrivals = 1000000;
    double arrivalRate = 0.8;
    double serviceRate = 1;
    double patience = 0;
    scenario::Options options;
    options.Add("arrivals", "Number of customers", arrivals, 1, 1e9);
    options.Add("arrivalRate", "Customers per second", arrivalRate, 1e-9, 1e15);
    options.Add("serviceRate", "Services per second", serviceRate, 1e-9, 1e15);
    options.Add("patience", "Mean seconds that a customer will wait; 0 is for ever", patience, 0,
                scenario::LONGEST_SECONDS);
    options.Parse(argc, argv);
    scenario::Require(arrivals / std::min(arrivalRate, serviceRate) + patience <
                          scenario::LONGEST_SECONDS,
                      "the run would outlast ns-3's clock: raise the rates");

    // Until its first run, ns-3 keeps every Time in a set, which would cost more than the queue.
    Simulator::Run();

    Counter counter(serviceRate, patience);
    auto gap = CreateObject<ExponentialRandomVariable>();
    Time arrival;
    for (uint32_t i = 0; i < arrivals; ++i)
    {
        arrival += Seconds(gap->GetValue(1 / arrivalRate, 0));
        Simulator::Schedule(arrival, &Counter::Arrive, &counter);
    }

    scenario::Run();
    counter.Report();
    if (patience == 0 && arrivalRate < serviceRate)
    {
        std::cout << "Theory: " << arrivalRate / serviceRate / (serviceRate - arrivalRate)
                  << " s\n";
    }
    Simulator::Destroy();
}
