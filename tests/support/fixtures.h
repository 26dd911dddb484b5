// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"
#include "model/base/error.h"
#include "model/document/document.h"

#include <QByteArray>

#include <concepts>
#include <optional>
#include <sys/resource.h>

namespace nnscope::test {

constexpr const char* SsdSample = "ssd-mobilenet-v3.20.08.bin";

/// The path of a file in tests/data or resources/samples.
QString dataPath(const QString& name);
QString dataPath(const char* name);

QByteArray readFile(const QString& path);
void writeFile(const QString& path, const QByteArray& content);

TracePtr loadTrace(const char* name);

/// Replaces the document's trace, and waits until it shows.
void showTrace(Document& document, TracePtr trace);
void waitForFigures(const Document& document);

/// Fails the run if there is no layer with this display name.
LayerId layerNamed(const Trace& trace, const QString& displayName);
LayerId layerNamed(const Trace& trace, const char* displayName);

QStringList problemKinds(const Trace& trace);
std::optional<Finding> findingOfKind(const Statistics& statistics, FindingKind kind);

/// The message of the Error that the work throws. Empty if it succeeds.
template <std::invocable Work>
QString refusalOf(Work&& work)
{
    try {
        work();
        return {};
    } catch (const Error& error) {
        return error.message();
    }
}

/// While it lives, this process and its children cannot write beyond that size, as on a disk that is full there.
class FileSizeLimit {
public:
    explicit FileSizeLimit(qint64 bytes);
    ~FileSizeLimit();
    Q_DISABLE_COPY_MOVE(FileSizeLimit)

private:
    rlimit m_before{};
};

/// While it lives, this process can take only that much more address space. Not under a sanitizer.
class AddressSpaceLimit {
public:
    explicit AddressSpaceLimit(rlim_t mebibytes);
    ~AddressSpaceLimit();
    Q_DISABLE_COPY_MOVE(AddressSpaceLimit)

private:
    rlimit m_before{};
};

struct CommandResult {
    int status = -1; ///< -1 after a crash.
    QByteArray output;
    QByteArray messages;
};

/// Runs the built program without a display.
CommandResult runNnscope(const QStringList& arguments, const QByteArray& input = {});

} // namespace nnscope::test
