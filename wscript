# SPDX-License-Identifier: GPL-2.0-only
"""The module for ns-3.30 to 3.35. All that differs between those versions is here.

Sources are found by folder, as in CMakeLists.txt, so the two builds cannot drift apart.
"""

import sys
from typing import Any

# The scheduler builds as C++11, like these versions. The examples and the tool need more.
NEWER_STANDARD = ["-std=c++17", "-Wno-deprecated-declarations", "-Wno-error"]
TRIAL = '#include <%s>\nstatic_assert(%s, "too old");\nint main() { (void)(%s); }\n'


def lines_of(context: Any, name: str) -> Any:
    lines = context.path.find_node(name).read().splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def sources(bld: Any, pattern: str) -> Any:
    return [node.path_from(bld.path) for node in bld.path.ant_glob(pattern)]


def configure(conf: Any) -> None:
    missing = [
        "%s %s or later" % (package, oldest)
        for package, oldest, header, library, condition, use in lines_of(conf, "utils/needs.txt")
        if not conf.check_nonfatal(
            fragment=TRIAL % (header, condition, use),
            cxxflags=NEWER_STANDARD,
            msg="Checking for " + package,
            **({} if library == "-" else {"lib": library})
        )
    ]
    shared = sys.platform == "linux" and not conf.env["ENABLE_STATIC_NS3"]
    conf.env["FAST_CALENDAR_TOOL"] = shared and not missing
    reason = "needs " + (", ".join(missing) if shared else "Linux and shared libraries")
    conf.report_optional_feature(
        "fast-calendar-tool", "fast-calendar tool", conf.env["FAST_CALENDAR_TOOL"], reason
    )


def build_examples(bld: Any) -> None:
    # 3.32 renamed the Wi-Fi standards.
    old_wifi = not bld.srcnode.find_node("src/wifi/model/wifi-standards.h")
    for name, *modules in lines_of(bld, "examples/modules.txt"):
        example = bld.create_ns3_program(name, [bld.path.name, *modules])
        example.source = "examples/%s.cc" % name
        example.cxxflags = NEWER_STANDARD
        example.defines = ["WIFI_STANDARD_80211b=WIFI_PHY_STANDARD_80211b"] if old_wifi else []


def build_tool(bld: Any) -> None:
    def add(kind: str, target: str, folders: str, *flags: str, **settings: Any) -> None:
        output = bld.bldnode.make_node(target)
        output.parent.mkdir()
        bld(
            features="cxx cxx" + kind,
            name=target,
            source=sources(bld, " ".join("utils/%s/*.cc" % name for name in folders.split())),
            target=output,
            cxxflags=NEWER_STANDARD + list(flags),
            includes=[bld.bldnode],
            install_path=None,
            **settings
        )

    # The plots' templates become one table, which support/plot.cc includes.
    bld.bldnode.make_node("plot-templates.inc").write(
        "".join(
            '{"%s", R"gnuplot(%s)gnuplot"},\n' % (template.name, template.read())
            for template in bld.path.ant_glob("utils/tool/**/*.gnuplot")
        )
    )
    core = "libns%s-core%s.so" % (bld.env["VERSION"], bld.env["BUILD_SUFFIX"])
    ns3 = dict(use=["ns3-" + bld.path.name, "ns3-core"], rpath=[bld.bldnode.make_node("lib").abspath()])
    libraries = [need[3] for need in lines_of(bld, "utils/needs.txt") if need[3] != "-"]
    add("program", "bin/fast-calendar", "tool/** probe/trace", lib=libraries, **ns3)
    add("shlib", "libexec/fast-calendar/probe.so", "probe probe/profile probe/trace", lib=["zstd"], **ns3)
    defines = ['FAST_CALENDAR_NS3_CORE="%s"' % core]
    # Its dlopen must end in a jump, in every build profile.
    jump = ["-O2", "-foptimize-sibling-calls"]
    add("shlib", "libexec/fast-calendar/loader.so", "probe/loader", *jump, lib=["dl"], defines=defines)


def build(bld: Any) -> None:
    module = bld.create_ns3_module(bld.path.name, ["core"])
    module.source = sources(bld, "model/**/*.cc")
    # A new compiler's new warning must not stop the user's build.
    module.cxxflags = ["-Wno-error"]
    suite = bld.create_ns3_module_test_library(bld.path.name)
    suite.source = sources(bld, "test/ns3/*.cc")
    headers = bld(features="ns3header")
    headers.module = bld.path.name
    headers.source = sources(bld, "model/fast-calendar-*.h")

    if bld.env["ENABLE_EXAMPLES"]:
        build_examples(bld)
    enabled = bld.env["NS3_ENABLED_MODULES"] + bld.env["NS3_ENABLED_CONTRIBUTED_MODULES"]
    if bld.env["FAST_CALENDAR_TOOL"] and "ns3-" + bld.path.name in enabled:
        build_tool(bld)
