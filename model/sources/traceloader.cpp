// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/traceloader.h"

#include "model/capture/capturereader.h"
#include "model/sources/inputfile.h"
#include "model/sources/inputs.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace nnscope {
namespace {

constexpr auto FirstSnapshotAfter = 8ms;
constexpr auto SnapshotInterval = 200ms;

// A file that has not grown for this long is taken to be finished, until it grows again.
constexpr auto AtRestAfter = 3000ms;
constexpr auto Forever = std::chrono::milliseconds(24h);

Problem cancelledProblem()
{
    return {u"cancelled"_s, 1, u"Loading was cancelled, so the figures cover only the first part. F5 loads it all."_s};
}

} // namespace

TraceLoader::TraceLoader(Document& document, QObject* parent)
    : QObject(parent)
    , m_document(document)
{
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &TraceLoader::fileChanged);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &TraceLoader::fileChanged);
}

TraceLoader::~TraceLoader()
{
    stop();
}

void TraceLoader::open(const QStringList& paths)
{
    m_paths = paths;
    m_isRecording = false;
    start();
    watch();
}

void TraceLoader::reload()
{
    start();
}

void TraceLoader::cancel()
{
    m_thread.request_stop();
}

void TraceLoader::openLive(const QString& path)
{
    m_paths = {path};
    m_isRecording = true;
    m_document.setLive(true);
    start();
}

void TraceLoader::notifyGrown()
{
    if (m_hasFailed)
        return start();
    const std::lock_guard lock(m_mutex);
    m_hasChanged = true;
    m_changed.notify_one();
}

void TraceLoader::endLive()
{
    m_isRecording = false;
    notifyGrown();
    if (!m_followsCapture)
        m_document.setLive(false);
}

void TraceLoader::start()
{
    stop();
    m_hasShown = m_hasFailed = m_followsCapture = m_wasGrowing = m_hasChanged = false;
    setLoading(true);
    m_thread = std::jthread([this, paths = m_paths](const std::stop_token& stop) { read(paths, stop); });
}

void TraceLoader::stop()
{
    m_thread = {};
    ++m_generation;
}

// A file that is replaced drops out of the watch, and only its folder tells when it is back.
void TraceLoader::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const QString& path : std::as_const(m_paths)) {
        const QFileInfo file(path);
        if (file.dir().exists() && !file.isDir())
            m_watcher.addPath(file.exists() ? path : file.absolutePath());
    }
}

void TraceLoader::fileChanged()
{
    if (m_watcher.files().size() != m_paths.size())
        watch();
    if (m_watcher.files().size() != m_paths.size())
        return;
    if (m_followsCapture || m_hasFailed || m_isLoading)
        notifyGrown();
    else
        emit changedOnDisk();
}

void TraceLoader::setLoading(bool loading)
{
    m_isLoading = loading;
    emit loadingChanged();
}

void TraceLoader::show(const TracePtr& trace, bool isGrowing)
{
    if (std::exchange(m_hasShown, true))
        m_document.update(trace);
    else
        m_document.replace(trace);
    m_wasGrowing = m_wasGrowing || isGrowing;
    m_document.setLive(isGrowing);
}

void TraceLoader::read(const QStringList& paths, const std::stop_token& stop)
{
    const auto fail = [this](const QString& message) {
        post([this, message] {
            m_hasFailed = true;
            m_followsCapture = false;
            setLoading(false);
            if (!m_isRecording)
                emit failed(message);
        });
    };
    try {
        for (const QString& path : paths) {
            // Reading a pipe can block for good, and closing the tab would then hang.
            if (const QFileInfo file(path); path == u"-" || (file.exists() && !file.isFile() && !file.isDir()))
                throw Error(u"The window opens files, not pipes or devices. Save %1 to a file first."_s.arg(path));
        }
        if (InputFile file(paths.first()); file.isCapture() && paths.size() == 1)
            return follow(file, stop);
        auto trace = std::make_shared<Trace>(
            *readInputs(paths, stop, [this](double done) { post([this, done] { emit progress(done); }); }));
        if (stop.stop_requested())
            trace->problems.push_back(cancelledProblem());
        post([this, trace] {
            show(trace, false);
            setLoading(false);
        });
    } catch (const Error& error) {
        fail(error.message());
    } catch (const std::bad_alloc&) {
        fail(u"There is not enough memory to read %1."_s.arg(paths.first()));
    }
}

void TraceLoader::follow(InputFile& file, const std::stop_token& stop)
{
    using Clock = std::chrono::steady_clock;
    post([this] { m_followsCapture = true; });
    CaptureReader reader;
    const auto publish = [this](const TracePtr& trace, bool isGrowing) {
        post([this, trace, isGrowing] { show(trace, isGrowing); });
    };
    // Returns whether there was anything to read.
    const auto readToEnd = [&](bool isGrowing) {
        bool hasRead = false;
        auto due = Clock::now() + (isGrowing ? SnapshotInterval : FirstSnapshotAfter);
        for (decoder::Bytes bytes; !stop.stop_requested() && !reader.hasStopped() && !(bytes = file.read()).empty();) {
            reader.feed(bytes);
            hasRead = true;
            if (Clock::now() < due)
                continue;
            publish(reader.snapshot(), isGrowing);
            post([this, done = file.fractionRead()] { emit progress(done); });
            due = Clock::now() + SnapshotInterval;
        }
        return hasRead;
    };

    bool isGrowing = m_isRecording;
    readToEnd(isGrowing);
    const std::shared_ptr<Trace> loaded =
        isGrowing || stop.stop_requested() ? reader.snapshot() : reader.finalSnapshot();
    if (stop.stop_requested())
        loaded->problems.push_back(cancelledProblem());
    publish(loaded, isGrowing);
    post([this] { setLoading(false); });

    bool wasRecording = isGrowing;
    while (!stop.stop_requested()) {
        const bool hasChanged = waitForChange(stop, isGrowing && !wasRecording ? AtRestAfter : Forever);
        if (stop.stop_requested() || file.wasRewritten())
            break;
        const bool isRecording = m_isRecording;
        const bool hasRead = readToEnd(true);
        if ((wasRecording && !isRecording) || (isGrowing && !hasChanged && !isRecording)) {
            publish(reader.finalSnapshot(), isGrowing = false);
        } else if (hasRead) {
            publish(reader.snapshot(), isGrowing = true);
            // However often the file grows, the views are not updated more often than this.
            std::unique_lock lock(m_mutex);
            m_changed.wait_for(lock, stop, SnapshotInterval, [] { return false; });
        }
        wasRecording = isRecording;
    }
    post([this, rewritten = !stop.stop_requested()] {
        m_followsCapture = false;
        m_document.setLive(false);
        if (rewritten && m_wasGrowing)
            start();
        else if (rewritten)
            emit changedOnDisk();
    });
}

bool TraceLoader::waitForChange(const std::stop_token& stop, std::chrono::milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, stop, patience, [this] { return m_hasChanged; });
    return std::exchange(m_hasChanged, false);
}

// What an earlier reading posted is dropped.
void TraceLoader::post(std::function<void()> call)
{
    QMetaObject::invokeMethod(
        this,
        [this, generation = m_generation.load(), call = std::move(call)] {
            if (generation == m_generation)
                call();
        },
        Qt::QueuedConnection);
}

} // namespace nnscope
