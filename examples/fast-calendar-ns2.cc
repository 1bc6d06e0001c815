// SPDX-License-Identifier: GPL-2.0-only

// Nodes that follow an ns-2 movement file, such as setdest writes. Ns2MobilityHelper queues every
// move at time 0, which is the load that made ns-2's own calendar queue grow to 256K buckets.

#include "scenario.h"

#include "ns3/mobility-module.h"
#include "ns3/node-container.h"

#include <cstring>
#include <fstream>
#include <regex>

using namespace ns3;

namespace
{

constexpr unsigned long MOST_NODES = 10000000;

/// The helper skips without a word each line that it cannot parse, such as one that ends in CRLF.
/// So this checks every line, copies it in the one form that the helper knows, and counts the
/// nodes.
uint32_t
Normalise(const std::string& path, std::ostream& clean)
{
    const std::string number = R"(([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))";
    const std::string node = R"(\$node_\((\d{1,9})\))";
    const std::string set = node + R"( set [XYZ]_ )" + number;
    const std::string move = node + " setdest " + number + " " + number + " " + number;
    const std::regex statement(set + R"(|\$ns_ at (?!-))" + number + R"( "(?:)" + set + "|" + move +
                               ")\"");

    std::ifstream file(path);
    scenario::Require(file.is_open(), "cannot read " + path + ": " + std::strerror(errno));
    unsigned long nodes = 0;
    size_t lineNumber = 0;
    for (std::string line; std::getline(file, line);)
    {
        const bool hasByteOrderMark = ++lineNumber == 1 && line.compare(0, 3, "\xEF\xBB\xBF") == 0;
        line = line.substr(0, line.find('#')).substr(hasByteOrderMark ? 3 : 0);
        if (line.find_first_not_of(" \t\r") == std::string::npos ||
            line.find("god_") != std::string::npos)
        {
            continue;
        }
        std::istringstream words(line.substr(0, line.find_last_not_of(" \t\r;") + 1));
        std::string tidy;
        for (std::string word; words >> word;)
        {
            const bool joined = tidy.empty() || tidy.back() == '"' ||
                                (word == "\"" && tidy.find('"') != std::string::npos);
            tidy += (joined ? "" : " ") + word;
        }
        const std::string place = path + ", line " + std::to_string(lineNumber);
        scenario::Require(tidy.size() < 1000 && std::regex_match(tidy, statement),
                          place + " is no ns-2 movement statement");
        const unsigned long id = std::stoul(tidy.substr(tidy.find('(') + 1));
        scenario::Require(id < MOST_NODES, place + " names a node above 9999999");
        nodes = std::max(nodes, id + 1);
        clean << tidy << '\n';
    }
    scenario::Require(nodes > 0, path + " has no movement statements");
    return static_cast<uint32_t>(nodes);
}

void
CountChange(uint64_t* changes,
            Ptr<const MobilityModel> /* model */) // NOLINT(performance-unnecessary-value-param)
{
    ++*changes;
}

} // namespace

int
main(int argc, char* argv[])
{
    std::string path;
    double duration = 0;
    CommandLine cmd;
    cmd.AddValue("file", "The ns-2 movement file", path);
    cmd.AddValue("duration", "Simulated seconds; 0 runs to the last move", duration);
    cmd.Parse(argc, argv);
    scenario::Require(!path.empty(), "name a movement file with --file");
    scenario::Require(duration >= 0, "--duration cannot be negative");

    // The helper takes only a file name. This file has no other, so nothing is left behind.
    std::FILE* const unnamed = std::tmpfile();
    scenario::Require(unnamed != nullptr, "cannot make a temporary file");
    const std::string cleanPath = "/dev/fd/" + std::to_string(fileno(unnamed));
    std::ofstream clean(cleanPath);
    NodeContainer nodes;
    nodes.Create(Normalise(path, clean));
    scenario::Require(clean.flush().good(), "cannot write a temporary file");
    Ns2MobilityHelper(cleanPath).Install();
    std::fclose(unnamed);

    uint64_t changes = 0;
    std::vector<Ptr<MobilityModel>> models;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        if (const auto model = (*node)->GetObject<MobilityModel>())
        {
            model->TraceConnectWithoutContext("CourseChange",
                                              MakeBoundCallback(&CountChange, &changes));
            models.push_back(model);
        }
    }

    scenario::Run(duration);
    double sumOfX = 0;
    for (const auto& model : models)
    {
        sumOfX += model->GetPosition().x;
    }
    std::cout << "Nodes: " << models.size() << "\nCourse changes: " << changes
              << "\nMean x: " << sumOfX / static_cast<double>(models.size()) << " m\n";
    Simulator::Destroy();
}
