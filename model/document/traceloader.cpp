// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/traceloader.h"

#include "model/files/descriptors.h"
#include "model/formats/inputfile.h"
#include "model/formats/inputs.h"
#include "model/formats/join/join.h"
#include "model/formats/join/problems.h"
#include "model/jobs/threadpriority.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString noMemoryMessage(const QStringList& paths)
{
    return u"There is not enough memory to read %1."_s.arg(paths.first());
}

// Reading a pipe can block for good, and closing the tab would then hang.
void requireFile(const QString& path)
{
    if (const QFileInfo file(path); path == u"-" || (file.exists() && !file.isFile() && !file.isDir()))
        throw Error(u"The window opens files, not pipes or devices. Save %1 to a file first."_s.arg(path));
}

// The network that one belongs to may be yet to come, so the trace is shown whether it does or not.
void describeSoFar(Trace& trace, const std::vector<TracePtr>& descriptions)
{
    for (const TracePtr& description : descriptions) {
        try {
            joinDescription(trace, *description);
        } catch (const Error& error) {
            noteProblem(trace.problems, {problem::ModelRefused, 1, {error.message()}});
        }
    }
}

} // namespace

TraceLoader::TraceLoader(Document& document, QObject* parent)
    : QObject(parent)
    , m_document(document)
{
    connect(&m_trial, &BackgroundJob::failed, this, &TraceLoader::failed);
}

TraceLoader::~TraceLoader()
{
    stop();
}

void TraceLoader::open(const QStringList& paths)
{
    m_paths = paths;
    m_follower.setWriter(FileFollower::Writer::Other);
    start();
    if (hasSpareDescriptors())
        watch();
}

void TraceLoader::add(const QStringList& paths)
{
    QStringList all = m_paths + paths;
    all.removeDuplicates();
    if (const QStringList ordered = asOneRun(all); !ordered.isEmpty())
        all = ordered;
    const bool isRecording = m_follower.writer() == FileFollower::Writer::Recording;
    const auto whyNot = [all, paths, isRecording](const std::stop_token& stop) {
        try {
            std::ranges::for_each(paths, requireFile);
            if (isRecording && !canFollow(all))
                return u"While it is recording, only a model or a graph can be added."_s;
            readInputs(all, stop);
            return QString();
        } catch (const Error& error) {
            return error.message();
        }
    };
    m_trial.restart(whyNot, [this, all, paths](const QString& refusal) {
        if (!refusal.isEmpty())
            return emit refused(paths, refusal);
        m_paths = all;
        start();
        if (m_watcher)
            watch();
        emit added();
    });
}

void TraceLoader::reload()
{
    start();
}

void TraceLoader::cancel()
{
    m_stop.request_stop();
}

void TraceLoader::openLive(const QString& path)
{
    m_paths = {path};
    m_follower.setWriter(FileFollower::Writer::Recording);
    m_document.setLive(true);
    start();
}

void TraceLoader::notifyGrown()
{
    if (m_hasFailed)
        return start();
    m_follower.notifyChanged();
}

void TraceLoader::endLive()
{
    m_follower.setWriter(FileFollower::Writer::Finished);
    notifyGrown();
    if (!m_isFollowing)
        m_document.setLive(false);
}

void TraceLoader::start()
{
    stop();
    m_hasShown = m_hasFailed = m_isFollowing = m_wasGrowing = false;
    setLoading(true);
    const bool follows = canFollow(m_paths);
    const auto work = [this, paths = m_paths, follows, stop = m_stop.get_token()] { read(paths, follows, stop); };
    try {
        if (follows)
            m_followingThread = std::jthread(work);
        else
            m_task = Task(work);
    } catch (const std::system_error&) {
        postFailure(noMemoryMessage(m_paths));
    }
}

void TraceLoader::stop()
{
    m_stop.request_stop();
    m_task = {};
    m_followingThread = {};
    m_stop = {};
    ++m_generation;
}

// A file that is replaced drops out of the watch, and only its folder tells when it is back.
void TraceLoader::watch()
{
    // Each watcher takes a descriptor, which a recording does without.
    if (!m_watcher) {
        m_watcher = new QFileSystemWatcher(this);
        connect(m_watcher, &QFileSystemWatcher::fileChanged, this, &TraceLoader::fileChanged);
        connect(m_watcher, &QFileSystemWatcher::directoryChanged, this, &TraceLoader::fileChanged);
    }
    if (const QStringList watched = m_watcher->files() + m_watcher->directories(); !watched.isEmpty())
        m_watcher->removePaths(watched);
    for (const QString& path : std::as_const(m_paths)) {
        const QFileInfo file(path);
        if (file.dir().exists() && !file.isDir())
            m_watcher->addPath(file.exists() ? path : file.absolutePath());
    }
}

void TraceLoader::fileChanged()
{
    if (m_watcher->files().size() != m_paths.size())
        watch();
    if (m_watcher->files().size() != m_paths.size())
        return;
    if (m_isFollowing || m_hasFailed || m_isLoading)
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
    if (std::exchange(m_hasShown, true)) {
        m_document.update(trace);
    } else {
        m_document.setInputs(m_paths);
        m_document.replace(trace);
    }
    m_document.setUnread(m_isLoading);
    m_wasGrowing = m_wasGrowing || isGrowing;
    m_document.setLive(isGrowing);
}

void TraceLoader::read(const QStringList& paths, bool follows, const std::stop_token& stop)
{
    try {
        requireSpareDescriptors(u"Cannot read "_s + paths.first());
        std::ranges::for_each(paths, requireFile);
        if (follows) {
            // It may have been replaced since that was asked.
            if (InputFile file(paths.first()); file.certainFormat() && file.certainFormat()->canFollow)
                return follow(file, paths.mid(1), stop);
        }
        const TracePtr trace = readInputs(paths, stop, [this](double done) { postProgress(done); });
        finishLoading(std::make_shared<Trace>(*trace), false, stop);
    } catch (const Error& error) {
        postFailure(error.message());
    } catch (const std::bad_alloc&) {
        postFailure(noMemoryMessage(paths));
    }
}

void TraceLoader::follow(InputFile& file, const QStringList& descriptionPaths, const std::stop_token& stop)
{
    giveWayToGuiThread();
    noteInput(file.path());
    std::vector<TracePtr> descriptions;
    for (const QString& path : descriptionPaths)
        descriptions.push_back(readInputs({path}));
    post([this] { m_isFollowing = true; });
    const FileFollower::Listener listener{.snapshot =
                                              [&](const std::shared_ptr<Trace>& trace, bool isGrowing) {
                                                  describeSoFar(*trace, descriptions);
                                                  post([this, trace, isGrowing] { show(trace, isGrowing); });
                                              },
                                          .progress = [this](double done) { postProgress(done); },
                                          .loaded =
                                              [&](const std::shared_ptr<Trace>& trace, bool isGrowing) {
                                                  describeSoFar(*trace, descriptions);
                                                  finishLoading(trace, isGrowing, stop);
                                              }};
    post([this, rewritten = m_follower.follow(file, listener, stop)] {
        m_isFollowing = false;
        m_document.setLive(false);
        if (rewritten && m_wasGrowing)
            start();
        else if (rewritten)
            emit changedOnDisk();
    });
}

void TraceLoader::finishLoading(const std::shared_ptr<Trace>& trace, bool isGrowing, const std::stop_token& stop)
{
    if (stop.stop_requested()) {
        trace->problems.push_back({problem::Cancelled});
    }
    post([this, trace, isGrowing] {
        show(trace, isGrowing);
        m_document.setUnread(false);
        setLoading(false);
    });
}

void TraceLoader::postFailure(const QString& message)
{
    post([this, message] {
        m_hasFailed = true;
        m_isFollowing = false;
        setLoading(false);
        if (m_follower.writer() != FileFollower::Writer::Recording)
            emit failed(message);
    });
}

void TraceLoader::postProgress(double fraction)
{
    post([this, fraction] { emit progress(fraction); });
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
