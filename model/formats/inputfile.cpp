// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputfile.h"

#include "model/base/error.h"
#include "model/formats/companion/companionreader.h"
#include "model/formats/formats.h"
#include "model/formats/mappedfile.h"
#include "model/formats/problems.h"
#include "model/text/decoding.h"

#include <QDir>
#include <QFileInfo>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// Enough to take in the process id and the first timestamps, which tell one run from the next.
constexpr qint64 BeginningSize = 4096;

void refuseByName(const QString& name, bool isEmpty)
{
    for (const Format& format : formats()) {
        if (const QString reason = format.explainByName ? format.explainByName(name, isEmpty) : QString();
            !reason.isEmpty())
            throw UnknownFormatError(name + u' ' + reason);
    }
}

/// A companion file may have been packed as well. Throws Error.
QByteArray unpackedContentOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(u"%1 cannot be opened: %2."_s.arg(path, file.errorString()));
    noteInput(path);
    Unpacker unpacker(file, path);
    return unpacker.next() ? unpacker.readRest() : QByteArray();
}

void describeFrom(CompanionReader reader, Trace& trace)
{
    reader.readOn();
    reader.describe(trace, true);
}

bool hasTimes(const std::shared_ptr<Trace>& trace)
{
    return trace->has(Content::LayerTimes)
        || std::ranges::any_of(trace->networks, [](const Network& network) { return network.tally.count > 0; });
}

} // namespace

InputFile::InputFile(const QString& path)
    : m_file(path == u"-" ? QString() : QFileInfo(path).absoluteFilePath())
    , m_name(path == u"-" ? u"Standard input"_s : path)
    , m_buffer(std::make_unique<Chunk>())
{
    if (path != u"-" && !m_file.exists())
        throw Error(u"%1 does not exist: no such file."_s.arg(m_name));
    if (QFileInfo(m_file).isDir())
        throw Error(u"%1 is a folder. Name the capture or report in it."_s.arg(m_name));
    const QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? m_file.open(STDIN_FILENO, mode) : m_file.open(mode)))
        throw Error(u"%1 cannot be opened: %2."_s.arg(m_name, m_file.errorString()));

    m_beginning = m_file.peek(BeginningSize);
    recognise();
    // Reading directly is faster, and can follow a file's growth. But a profile's words also show through a tar.
    if (!m_isCertain || rank() == Format::Profile)
        unpack();
}

void InputFile::unpack()
{
    m_unpacker = std::make_unique<Unpacker>(m_file, m_name);
    m_firstMember = m_unpacker->next();
    if (isArchive() && !m_firstMember)
        throw Error(u"%1 holds nothing: it is all zeros, or an archive that is empty or cut short."_s.arg(m_name));
    if (isArchive()) {
        m_formats.clear();
        m_isCertain = false;
        const auto owner = std::ranges::find_if(
            formats(), [name = m_firstMember.value_or(QString()).section(u'/', -1)](const Format& format) {
                return format.ownsMember && format.ownsMember(name);
            });
        if (owner != formats().end() && !m_file.isSequential() && m_file.seek(0)) {
            m_unpacker.reset();
            m_formats = {&*owner};
            m_isCertain = true;
        }
        return;
    }
    takeBeginning();
    if (m_beginning.isEmpty() && !truncation().isEmpty())
        throw Error(u"%1 cannot be read: %2."_s.arg(m_name, truncation()));
    recognise();
}

bool InputFile::rewind()
{
    if (m_file.isSequential() || !m_file.seek(0))
        return false;
    m_name = m_unpacker->name();
    unpack();
    return true;
}

void InputFile::keepCompanion()
{
    m_companions[m_name] = m_beginning + m_unpacker->readRest();
}

std::optional<companion::Packed> InputFile::packedCompanion() const
{
    if (!isPacked())
        return std::nullopt;
    if (const QString member = m_name + CompanionSuffix; m_companions.contains(member))
        return companion::Packed{member, m_companions[member], m_ends};
    const QFileInfo packed(QFileInfo(m_file).canonicalFilePath());
    const QString unpacked = isArchive() ? m_name.section(u'/', -1) : withoutPackingSuffix(packed.fileName());
    if (!packed.isFile() || unpacked == packed.fileName())
        return std::nullopt;
    QStringList names{unpacked + CompanionSuffix};
    for (const QLatin1StringView suffix : PackingSuffixes)
        names << names.first() + suffix;
    for (const QString& name : names) {
        if (const QFileInfo file(packed.dir(), name); file.isFile())
            return companion::Packed{name, unpackedContentOf(file.filePath()), m_ends};
    }
    return std::nullopt;
}

bool InputFile::nextMember()
{
    const std::optional<QString> member =
        m_firstMember ? std::exchange(m_firstMember, std::nullopt) : m_unpacker->next();
    if (!member)
        return false;
    m_name = *member;
    takeBeginning();
    return true;
}

void InputFile::takeBeginning()
{
    m_beginning.resize(companion::TiedBytes);
    m_beginning.resize(qsizetype(m_unpacker->read({m_beginning.data(), std::size_t(m_beginning.size())})));
    m_ends = {};
    m_ends.append(m_beginning);
    m_isBeginningUnread = true;
}

void InputFile::recognise()
{
    m_formats.clear();
    if (m_beginning.isEmpty()) {
        refuseByName(m_name, true);
        // The first format explains an empty file by its own ways, which would mislead for a file of another.
        if (const QString suffix = QFileInfo(m_name).suffix();
            !suffix.isEmpty() && !formats().front().suffixes.contains(suffix))
            throw Error(m_name + u" is empty."_s);
    }
    const QByteArray bytes = m_beginning.left(BeginningSize);
    const QByteArray text = TextDecoder(bytes)(bytes);
    try {
        for (const Format& format : formats()) {
            const Format::Match match = format.match(format.isText ? text : bytes);
            m_isCertain = match == Format::Yes;
            if (m_isCertain)
                m_formats.clear();
            if (match != Format::No)
                m_formats.push_back(&format);
            if (m_isCertain)
                return;
        }
    } catch (const Error& lookAlike) {
        throw Error(m_name + u' ' + lookAlike.message());
    }
    if (m_formats.empty())
        throw UnknownFormatError(whatItIsInstead());
}

QString InputFile::whatItIsInstead() const
{
    refuseByName(m_name, false);
    const QString suffix = QFileInfo(m_name).suffix().toLower();
    for (const Format& format : formats()) {
        if (format.rank >= Format::ModelFile && format.suffixes.contains(suffix))
            return u"%1 is damaged or misnamed: it does not begin as %2 does."_s.arg(m_name, format.description);
    }
    static const QStringList modelSuffixes{u"pb"_s, u"armnn"_s, u"caffemodel"_s, u"prototxt"_s};
    if (modelSuffixes.contains(suffix))
        return u"%1 is a model of a kind that nnscope does not read. Run it with profiling on. %2"_s.arg(
            m_name, formats().front().howToGet);
    return m_name + u' ' + describeUnknownFormat();
}

std::vector<std::shared_ptr<Trace>> InputFile::readWhole(const std::stop_token& stop, const ProgressHandler& progress,
                                                         Purpose purpose)
{
    std::optional<companion::Packed> packed = packedCompanion();
    std::vector<std::unique_ptr<Reader>> readers;
    for (const Format* format : m_formats) {
        readers.emplace_back(format->open(path()))->setTerms({stop, progress, purpose});
        if (packed && readers.back()->takeCompanion(*packed))
            packed.reset();
    }
    std::vector<std::shared_ptr<Trace>> traces = feed(readers, stop, progress);
    for (const std::shared_ptr<Trace>& trace : traces) {
        if (packed)
            describeFrom(CompanionReader({packed->name, packed->text, m_ends}), *trace);
        if (trace->origin.path.isEmpty())
            describeFrom(CompanionReader(m_file.fileName()), *trace);
        trace->origin.content = isPacked() || m_ends.isWhole ? m_ends.digest() : trace->origin.digest;
    }
    return traces;
}

std::shared_ptr<Trace> InputFile::readWith(std::unique_ptr<Reader> reader)
{
    std::vector<std::unique_ptr<Reader>> readers;
    readers.push_back(std::move(reader));
    return feed(readers, {}, {}).front();
}

std::vector<std::shared_ptr<Trace>> InputFile::feed(const std::vector<std::unique_ptr<Reader>>& readers,
                                                    const std::stop_token& stop, const ProgressHandler& progress)
{
    if (rank() == Format::Recording && !m_unpacker && !m_file.isSequential() && m_file.pos() == 0)
        feedMapped(*readers.front(), stop, progress);
    const bool isText = std::ranges::any_of(m_formats, &Format::isText);
    TextDecoder decode(m_beginning);
    constexpr int ChunksPerProgress = 32;
    for (int chunk = 1; !stop.stop_requested() && !std::ranges::all_of(readers, &Reader::hasStopped); ++chunk) {
        const decoder::Bytes bytes = read();
        if (bytes.empty())
            break;
        const QByteArray text = isText ? decode({bytes.data(), std::ssize(bytes)}) : QByteArray();
        for (const std::unique_ptr<Reader>& reader : readers)
            reader->feed(isText ? std::as_bytes(std::span(text.constData(), text.size())) : bytes);
        if (progress && chunk % ChunksPerProgress == 0)
            progress(fractionRead());
    }
    if (m_unpacker && !stop.stop_requested())
        readToChecksum();
    std::vector<std::shared_ptr<Trace>> traces;
    std::exception_ptr refusal;
    for (const std::unique_ptr<Reader>& reader : readers) {
        try {
            if (std::shared_ptr<Trace> trace = stop.stop_requested() ? reader->snapshot() : reader->finish())
                traces.push_back(std::move(trace));
        } catch (const Error&) {
            refusal = refusal ? refusal : std::current_exception();
        }
    }
    std::ranges::stable_sort(traces, {}, [](const auto& trace) { return !trace->has(Content::Layers); });
    const QString failure = m_isCertain || !m_ends.isWhole
        ? QString()
        : failureIn(QString::fromUtf8(TextDecoder(m_beginning)(m_ends.last)), refusal || !traces.empty());
    if (!failure.isEmpty() && std::ranges::none_of(traces, hasTimes))
        throw Error(u"%1 is the log of a run that failed: %2"_s.arg(m_name, failure));
    if (!failure.isEmpty())
        traces.front()->problems.push_back({problem::RunFailed, 1, {failure}});
    if (!traces.empty())
        return traces;
    if (refusal)
        std::rethrow_exception(refusal);
    if (!truncation().isEmpty())
        throw Error(u"%1 cannot be read: %2."_s.arg(m_name, truncation()));
    if (stop.stop_requested())
        throw Error(u"Reading %1 was cancelled."_s.arg(m_name));
    throw UnknownFormatError(whatItIsInstead());
}

// A reader that has stopped may have done so because of the damage.
void InputFile::readToChecksum()
{
    while (isPacked() && !read().empty()) { }
    if (isPacked() && !isArchive())
        m_unpacker->next();
}

// Copying a capture would take half as long as decoding it. This leaves the file where read() can go on, in case
// mapping fails.
void InputFile::feedMapped(Reader& reader, const std::stop_token& stop, const ProgressHandler& progress)
{
    MappedFile mapped(m_file.handle());
    for (decoder::Bytes bytes; !stop.stop_requested() && !reader.hasStopped() && !(bytes = mapped.next()).empty();) {
        reader.feed(bytes);
        m_file.seek(mapped.position());
        if (progress)
            progress(fractionRead());
    }
    mapped.requireWhole(m_name);
}

decoder::Bytes InputFile::read()
{
    if (std::exchange(m_isBeginningUnread, false))
        return std::as_bytes(std::span(m_beginning.constData(), static_cast<std::size_t>(m_beginning.size())));
    if (m_unpacker) {
        const std::span bytes = std::span(m_buffer->bytes).first(m_unpacker->read(m_buffer->bytes));
        m_ends.append({bytes.data(), std::ssize(bytes)});
        m_ends.isWhole = bytes.empty();
        return std::as_bytes(bytes);
    }
    const qint64 count = m_file.read(m_buffer->bytes.data(), std::ssize(m_buffer->bytes));
    if (count < 0 && m_file.error() != QFile::NoError)
        throw Error(u"%1 cannot be read: %2."_s.arg(m_name, m_file.errorString()));
    return std::as_bytes(std::span(m_buffer->bytes).first(static_cast<std::size_t>(std::max<qint64>(count, 0))));
}

double InputFile::fractionRead() const
{
    const qint64 size = m_file.isSequential() ? 0 : m_file.size();
    return size > 0 ? std::min(1.0, static_cast<double>(m_file.pos()) / static_cast<double>(size)) : 0;
}

bool InputFile::wasRewritten() const
{
    QFile now(m_file.fileName());
    return now.open(QIODevice::ReadOnly) && (now.size() < m_file.pos() || now.read(m_beginning.size()) != m_beginning);
}

} // namespace nnscope
