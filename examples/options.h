// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EXAMPLE_OPTIONS_H
#define FAST_CALENDAR_EXAMPLE_OPTIONS_H

#include "ns3/command-line.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

namespace scenario
{

/// Ends the program with a plain message, because an option or input is unusable.
[[noreturn]] inline void
Refuse(const std::string& complaint)
{
    std::cerr << "error: " << complaint << '\n';
    std::exit(EXIT_FAILURE);
}

inline void
Require(bool holds, const std::string& complaint)
{
    if (!holds)
    {
        Refuse(complaint);
    }
}

/// ns-3's CommandLine, made strict. By itself it reads as much of a value as it can and drops the
/// rest, so that --nodes=1e3 is one node, and --file="my moves" is the file "my".
class Options
{
  public:
    /// A number from `least` to `most`.
    template <typename Number>
    void Add(const std::string& name, const std::string& help, Number& value, double least,
             double most)
    {
        Declare(name, help, Shown(value), [=, &value](const std::string& text) {
            constexpr bool whole = std::is_integral_v<Number>;
            char* end = nullptr;
            const double number = std::strtod(text.c_str(), &end);
            Require(!text.empty() && *end == '\0' && number >= least && number <= most &&
                        (!whole || number == std::floor(number)),
                    "--" + name + " must be a " + (whole ? "whole " : "") + "number from " +
                        Shown(least) + " to " + Shown(most) + ", not '" + text + "'");
            value = static_cast<Number>(number);
        });
    }

    void Add(const std::string& name, const std::string& help, bool& value)
    {
        Declare(name, help, value ? "true" : "false", [=, &value](const std::string& text) {
            Require(ns3::CommandLineHelper::UserItemParse(text, value),
                    "--" + name + " must be true or false, not '" + text + "'");
        });
    }

    /// One of the `choices`, or any text if there are none.
    void Add(const std::string& name, const std::string& help, std::string& value,
             const std::vector<std::string>& choices = {})
    {
        Declare(name, help, value, [=, &value](const std::string& text) {
            std::string list;
            for (const std::string& choice : choices)
            {
                list += (list.empty() ? "" : &choice == &choices.back() ? " or " : ", ") + choice;
            }
            Require(!text.empty(), "--" + name + " needs a value, as in --" + name + "=...");
            Require(choices.empty() || std::count(choices.begin(), choices.end(), text) > 0,
                    "--" + name + " must be " + list + ", not '" + text + "'");
            value = text;
        });
    }

    void Parse(int argc, char* argv[])
    {
        m_commandLine.Parse(argc, argv);
        if (m_commandLine.GetNExtraNonOptions() > 0)
        {
            Refuse("'" + m_commandLine.GetExtraNonOption(0) + "' is no option: write --name=value");
        }
        for (const auto& [name, option] : m_options)
        {
            if (option.given)
            {
                option.take(option.text);
            }
        }
    }

    bool WasGiven(const std::string& name) const
    {
        return m_options.at(name).given;
    }

  private:
    /// What CommandLine fills in: the whole text of a value.
    struct Option
    {
        std::string text;
        std::function<void(const std::string&)> take;
        bool given = false;

        friend std::istream& operator>>(std::istream& stream, Option& option)
        {
            option.text.assign(std::istreambuf_iterator<char>(stream), {});
            option.given = true;
            return stream;
        }

        friend std::ostream& operator<<(std::ostream& stream, const Option& option)
        {
            return stream << option.text;
        }
    };

    static std::string Shown(double number)
    {
        std::ostringstream text;
        text.precision(15);
        text << number;
        return text.str();
    }

    void Declare(const std::string& name, const std::string& help, const std::string& shown,
                 const std::function<void(const std::string&)>& take)
    {
        m_commandLine.AddValue(name, help, m_options[name] = {shown, take});
    }

    std::map<std::string, Option> m_options;
    ns3::CommandLine m_commandLine;
};

} // namespace scenario

#endif
