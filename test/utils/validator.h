// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VALIDATOR_H
#define FAST_CALENDAR_VALIDATOR_H

#include "shell.h"

namespace ns3::fastcalendar
{

struct Validator : Shell
{
    /// The outcome and its cause, once they are seen to agree with the exit status.
    std::string Verdict(const std::string& arguments, const std::string& prefix = "")
    {
        const int status = Run(prefix + " fast-calendar validate --json verdict.json " + arguments);
        BOOST_REQUIRE(status <= 2);
        json = FileAsJson("verdict.json");
        const std::array<const char*, 3> outcomes{"identical", "different", "inconclusive"};
        BOOST_TEST(json["outcome"] == outcomes.at(status));
        BOOST_TEST_INFO(arguments << '\n' << prefix << '\n' << out << err);
        return outcomes.at(status) + (status == 0 ? "" : ", " + json["cause"].get<std::string>());
    }

    /// For a simulation that then runs these commands. They find its wall time in $TOOK, and $MARK
    /// is 1 under the scheduler being checked and empty under the reference.
    std::string VerdictOn(const std::string& commands, const std::string& prefix = "")
    {
        return Verdict("--scheduler Marks -- subject --do=then",
                       prefix + " THEN='" + commands + "'");
    }

    nlohmann::json json;
};

} // namespace ns3::fastcalendar

#endif
