// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/tool/support/descriptor.h"
#include "../../../utils/tool/support/process.h"
#include "../validator.h"

#include <netinet/in.h>

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(KeptApart, Validator)

BOOST_AUTO_TEST_CASE(OnlyOurOrdinaryRunLeavesItsRow)
{
    // A difference calls for all the extra runs.
    BOOST_TEST(VerdictOn("echo row$MARK >> all.csv; echo $MARK$GLIBC_TUNABLES > last",
                         "echo old > all.csv;") != "identical");
    BOOST_TEST(File("all.csv") == "old\nrow1\n");
    BOOST_TEST(File("last") == "1\n");
    BOOST_TEST(Run("fast-calendar compare -- sh -c 'subject 2>> log; echo row >&3' 3>> all.csv") ==
               0);
    BOOST_TEST(File("all.csv") == "old\nrow1\nrow\n");
    BOOST_TEST(File("log") == "count 1000\n");
}

BOOST_AUTO_TEST_CASE(AnSqliteFileGainsOneRow)
{
    for (const std::string journal : {"delete", "wal"})
    {
        BOOST_TEST(VerdictOn("sqlite3 a.db \"insert into t values(1); select count(*) from t\"",
                             "rm -f a.db; sqlite3 a.db 'pragma journal_mode=" + journal +
                                 "; create table t(x)';") == "identical");
        Run("sqlite3 a.db 'select count(*) from t'");
        BOOST_TEST(out == "1\n");
    }
}

BOOST_AUTO_TEST_CASE(EveryRunSeesAndLeavesWhatAPlainRunWould)
{
    // What each step prints is compared between the real run and the one apart.
    const std::string prepare =
        R"sh(mkdir -p w/old/deep w/empty; echo 1 > w/old/deep/f; echo 2 > w/g; echo 3 > w/doomed
        ln -s g w/link; ln -s "$PWD/w/old" w/absolute; touch -d 2001-01-01 w/g; cd w;)sh";
    const std::string steps =
        R"sh(export LC_ALL=C; set -e; ls -A; stat -c "%Y %a %s" g; echo more >> link; cat g; rm doomed; rmdir empty
        echo 4 > absolute/deep/h; mv old new; cat new/deep/*; test ! -e absolute/deep; mkdir -p old/a/b; cd old/a; pwd -P
        echo 5 > ../../up; cd ../..; ln g hard; echo 6 >> hard; cat g; mv up new; chmod 600 g; truncate -s 3 g; sed -i s/4/7/ new/deep/h
        printf "#!/bin/sh\necho ran" > s; chmod +x s; ./s; cp -a new copy; rm -r new/deep; mkdir new 2>&1 || true
        mkfifo p; echo 8 > p & cat p; wait; rm p; echo 9 > /dev/stdout; echo > /dev/null; touch .; find . | sort)sh";
    const std::string survey =
        "; find . -printf '%p %y %m %s\\n' -type f -exec cat {} \\; | sort; cd ..; rm -r w";
    BOOST_REQUIRE(Run(prepare + "sh -c '" + steps + "' > /dev/null" + survey) == 0);
    const std::string plain = out;
    Run(prepare + "THEN='" + steps + "' fast-calendar validate -- subject --do=then >&2" + survey);
    BOOST_TEST(Contains(err, "Identical: "));
    BOOST_TEST(Contains(err, "Set aside: nothing"));
    BOOST_TEST(out == plain);
}

BOOST_AUTO_TEST_CASE(AFileThatOnlyTheReferenceTouchesIsSafeAndCounts)
{
    BOOST_TEST(VerdictOn("[ $MARK ] || { rm -r kept; echo x > extra; }",
                         "mkdir kept; echo 1 > kept/f;") == "different, file");
    BOOST_TEST(Contains(out, "kept/f: it is missing under the reference"));
    BOOST_TEST(File("kept/f") == "1\n");
    BOOST_TEST(Run("test -e extra") == 1);
}

BOOST_AUTO_TEST_CASE(WhatTheFirstRunLeavesDoesNotMisleadTheSecond)
{
    BOOST_TEST(Verdict("-- sh -c '[ -e result ] || subject 2> result'") == "identical");
    BOOST_TEST(Verdict("-- sh -c 'n=$(ls | wc -l); mkdir run$n && subject 2> run$n/log'") ==
               "identical");
    BOOST_TEST(Verdict("-- sh -c '[ -e sim ] || { echo building; cp $(which subject) sim; date +%N "
                       "> stamp; }; ./sim'") == "identical");
    BOOST_TEST(Contains(out, "The first run also built the program"));
}

BOOST_AUTO_TEST_CASE(NinjasOwnTimesAreNoResult)
{
    BOOST_TEST(VerdictOn("echo 0 1$MARK >> .ninja_log") == "identical");
}

BOOST_AUTO_TEST_CASE(FilesWhoseNamesVaryArePairedOff)
{
    BOOST_TEST(VerdictOn("echo 5 > result-$$") == "identical");
    BOOST_TEST(VerdictOn("echo 5$MARK > result-$$") == "different, file");
}

BOOST_AUTO_TEST_CASE(AnotherJobsRowsAreNeitherLostNorBlamed)
{
    BOOST_TEST(
        VerdictOn(
            "echo mine >> all.csv; until [ -e go ]; do sleep 0.02; done",
            "(until [ -s all.csv ]; do sleep 0.02; done; echo theirs >> all.csv; touch go) &") ==
        "identical");
    BOOST_TEST(File("all.csv") == "mine\ntheirs\n");
}

BOOST_AUTO_TEST_CASE(WhatCannotBeKeptApartIsNotRunAgain)
{
    BOOST_TEST(VerdictOn("echo row > queue", "mkfifo queue; cat queue > got &") ==
               "inconclusive, not-isolated");
    BOOST_TEST(Contains(out, "/queue cannot be kept apart"));
    BOOST_TEST(Contains(out, "proved that all 1,000 events ran in the order"));
    BOOST_TEST(File("got") == "row\n");
    BOOST_TEST(Verdict("-- sh -c 'subject --do=read < $0' <(echo 5)") ==
               "inconclusive, not-isolated");
}

BOOST_AUTO_TEST_CASE(AServerGetsItsRowOnce)
{
    const Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    auto* const name = reinterpret_cast<sockaddr*>(&address);
    socklen_t length = sizeof(address);
    BOOST_REQUIRE((bind(server.Get(), name, length) == 0 && listen(server.Get(), 8) == 0 &&
                   getsockname(server.Get(), name, &length) == 0));
    const std::string port = std::to_string(ntohs(address.sin_port));
    BOOST_TEST(Verdict("-- bash -c 'subject 2> /dev/tcp/127.0.0.1/" + port + "'") ==
               "inconclusive, not-isolated");
    BOOST_TEST(Contains(out, "a connection to port " + port));
    BOOST_TEST(Descriptor(accept(server.Get(), nullptr, nullptr)).IsOpen());
    BOOST_TEST(!Descriptor(accept(server.Get(), nullptr, nullptr)).IsOpen());
}

BOOST_AUTO_TEST_CASE(AKilledToolLeavesTheFilesOfOneRun)
{
    // The reference, which has no mark, kills the tool.
    Run(R"(THEN='echo row >> all.csv; [ $MARK ] || { kill -KILL $(cat tool); sleep 5; echo late >> all.csv; }' TMPDIR=. \
           sh -c 'echo $$ > tool; exec fast-calendar validate --scheduler Marks -- subject --do=then'; echo $?)");
    BOOST_TEST(out == "137\n");
    BOOST_TEST(File("all.csv") == "row\n");
}

BOOST_AUTO_TEST_CASE(OnlyTheInputThatTheProgramReadsIsTaken)
{
    const std::string loop = "while read seed; do fast-calendar validate -- sh -c 'read n; subject "
                             "--events=$n' | head -1 | cut -c-14; done";
    for (const std::string& line :
         {"seq 501 504 | " + loop, "seq 501 504 > seeds; " + loop + " < seeds"})
    {
        Run(line);
        BOOST_TEST(out == "Identical: 502\nIdentical: 504\n");
    }
    BOOST_TEST(Verdict("-- sh -c 'subject --events=$(wc -l)'", "seq 30000 |") == "identical");
    BOOST_TEST(json["events"] == 30000);
}

BOOST_AUTO_TEST_CASE(OutputWithNoLineEndTakesLittleMemory)
{
    const TemporaryFolder streams;
    Command command;
    const std::string programs = TEST_BINARY_DIR "/bin/";
    command.arguments = {programs + "fast-calendar",
                         "validate",
                         "--",
                         "sh",
                         "-c",
                         programs + "subject; truncate -s 600M /dev/stdout"};
    command.environment = {{"ASAN_OPTIONS", "detect_leaks=0"}};
    command.captureIn = streams.Path();
    const Exit exit = Execute(command);
    BOOST_TEST(exit.Succeeded());
    BOOST_TEST(
        Contains(ReadFile(streams.Path() / "stdout"), "629,145,600 bytes of standard output"));
    BOOST_TEST(exit.peakBytes < 300'000'000U);
}

BOOST_AUTO_TEST_SUITE_END()
