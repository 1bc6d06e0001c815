// SPDX-License-Identifier: GPL-2.0-only

#include "shell.h"

#include "../../utils/tool/support/process.h"

namespace ns3::fastcalendar
{

Shell::Shell()
{
    fs::create_directory(m_folder.Path() / "tmp");
}

int
Shell::Run(const std::string& line)
{
    const TemporaryFolder streams;
    Command command;
    command.arguments = {"bash", "-c", "cd \"$FOLDER\"; ulimit -c 0; " + line};
    command.environment = {{"FOLDER", m_folder.Path()},
                           {"TMPDIR", m_folder.Path() / "tmp"},
                           {"PATH", TEST_BINARY_DIR "/bin:" + std::string(std::getenv("PATH"))},
                           {"DATA", TEST_SOURCE_DIR "/data"},
                           {"LIBRARY", TEST_BINARY_DIR "/lib/libns3-fast-calendar.so"},
                           {"ALLOCATOR", TEST_BINARY_DIR "/lib/libown-malloc.so"},
                           {"WRONG", TEST_BINARY_DIR "/lib/libwrong-schedulers.so"},
                           {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}};
    command.captureIn = streams.Path();
    command.limitSeconds = 240;
    const Exit exit = Execute(command);
    out = ReadFile(streams.Path() / "stdout");
    err = ReadFile(streams.Path() / "stderr");
    BOOST_TEST(!exit.cutOff, "a process outlived " << line);
    BOOST_TEST(fs::is_empty(m_folder.Path() / "tmp"), "a temporary file outlived " << line);
    BOOST_TEST_INFO(line << '\n' << out << err);
    return exit.Code();
}

nlohmann::json
Shell::OutAsJson() const
{
    return nlohmann::json::parse(out);
}

nlohmann::json
Shell::FileAsJson(const std::string& name) const
{
    return nlohmann::json::parse(File(name));
}

std::string
Shell::File(const std::string& name) const
{
    return ReadFile(m_folder.Path() / name);
}

boost::test_tools::predicate_result
Contains(const std::string& text, const std::string& part)
{
    boost::test_tools::predicate_result result(text.find(part) != std::string::npos);
    result.message() << "'" << part << "' is not in: " << text;
    return result;
}

} // namespace ns3::fastcalendar
