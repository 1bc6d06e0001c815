// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EVIDENCE_FILE_H
#define FAST_CALENDAR_EVIDENCE_FILE_H

#include "evidence.h"

#include <mutex>
#include <string>

namespace ns3::fastcalendar
{

/// This process's evidence, made at the first call. A forked child gets its own, at the same
/// address.
Evidence& OwnEvidence();

/// Guards what schedulers on several threads seldom write to the evidence.
std::mutex& EvidenceMutex();

/// The name that this process's files share, before their suffix.
std::string OwnFileStem();

/// The program and its arguments, each ended by a zero.
const std::string& OwnArguments();

/// Zeroed memory that the tool can read from the file with this suffix, even after a crash. It
/// takes the place of the memory at `address`, if that is given. No descriptor stays open.
void* MapOwnFile(const char* suffix, size_t bytes, void* address = nullptr);

} // namespace ns3::fastcalendar

#endif
