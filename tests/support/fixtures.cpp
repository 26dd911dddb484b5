// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"

#include "model/formats/inputs.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QTest>

#include <unistd.h>

#include <csignal>
#include <fstream>

using namespace Qt::StringLiterals;

namespace nnscope::test {

QString dataPath(const QString& name)
{
    const QString sample = QString::fromUtf8(NNSCOPE_SOURCE_DIR "/resources/samples/") + name;
    return QFile::exists(sample) ? sample : QString::fromUtf8(NNSCOPE_SOURCE_DIR "/tests/data/") + name;
}

QString dataPath(const char* name)
{
    return dataPath(QString::fromUtf8(name));
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

void writeFile(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(path));
}

TracePtr loadTrace(const char* name)
{
    return readInputs({dataPath(name)});
}

void showTrace(Document& document, TracePtr trace)
{
    document.replace(std::move(trace));
    waitForFigures(document);
}

void waitForFigures(const Document& document)
{
    if (!QTest::qWaitFor([&] { return !document.isBusy(); }, 120'000))
        qFatal("The figures never arrived");
}

LayerId layerNamed(const Trace& trace, const QString& displayName)
{
    const auto layer = std::ranges::find(trace.layers, displayName, &Layer::displayName);
    if (layer == trace.layers.end())
        qFatal("No layer is named %s", qPrintable(displayName));
    return LayerId(layer - trace.layers.begin());
}

LayerId layerNamed(const Trace& trace, const char* displayName)
{
    return layerNamed(trace, QString::fromUtf8(displayName));
}

QStringList problemKinds(const Trace& trace)
{
    QStringList kinds;
    for (const Problem& problem : trace.problems)
        kinds << keyOf(problem.kind);
    return kinds;
}

std::optional<Finding> findingOfKind(const Statistics& statistics, FindingKind kind)
{
    const std::vector<Finding> findings = findingsOf(statistics);
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? std::nullopt : std::optional(*found);
}

AddressSpaceLimit::AddressSpaceLimit(rlim_t mebibytes)
{
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &m_before);
    const rlimit limit{pages * getpagesize() + (mebibytes << 20), m_before.rlim_max};
    if (setrlimit(RLIMIT_AS, &limit) != 0)
        qFatal("The address space cannot be limited");
}

AddressSpaceLimit::~AddressSpaceLimit()
{
    setrlimit(RLIMIT_AS, &m_before);
}

FileSizeLimit::FileSizeLimit(qint64 bytes)
{
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &m_before);
    const rlimit limit{rlim_t(bytes), m_before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit()
{
    setrlimit(RLIMIT_FSIZE, &m_before);
    std::signal(SIGXFSZ, SIG_DFL);
}

CommandResult runNnscope(const QStringList& arguments, const QByteArray& input)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s})
        environment.remove(variable);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationDirPath() + u"/nnscope"_s, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace nnscope::test
