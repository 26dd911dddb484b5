// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/manualpage.h"
#include "app/window/samples.h"
#include "tests/app/sourcetext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTextBlock>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

QStringList manualPages()
{
    QStringList pages{u"README.md"_s};
    for (const QString& name : QDir(inSource(u"docs"_s)).entryList({u"*.md"_s}))
        pages << u"docs/"_s + name;
    return pages;
}

QStringList sortedOnce(QStringList list)
{
    list.removeDuplicates();
    list.sort();
    return list;
}

struct ManualCommand {
    QString arguments;
    QStringList shownOutput;
};

/// The calls of nnscope in a page's code blocks, each up to any pipe, redirection or comment.
QList<ManualCommand> commandsIn(const QString& page)
{
    QList<ManualCommand> commands;
    for (QString block : allCaptured(uR"(^ *```((?:sh|console)\n[\s\S]*?)^ *```)"_s, page)) {
        for (const QString& line : block.remove(u"\\\n"_s).split(u'\n', Qt::SkipEmptyParts).sliced(1)) {
            if (block.startsWith(u"console") && !line.startsWith(u"$ ") && !commands.isEmpty()) {
                commands.last().shownOutput << line;
                continue;
            }
            for (const QString& arguments : allCaptured(uR"((?:^|[$|&;]|\bdo) *nnscope\b(?![-_.])([^|#>&;]*))"_s, line))
                commands.append({arguments.trimmed()});
        }
    }
    return commands;
}

/// What a text has under each heading that names a command or a group of options. The window's name is empty.
QMap<QString, QString> sectionsOf(const QString& text, const QString& headingMark)
{
    static const QRegularExpression name(uR"(^(?:nnscope ?([a-z]*)|(\w+ options)))"_s);
    QMap<QString, QString> sections;
    for (const QString& section : text.split(u'\n' + headingMark)) {
        if (const auto match = name.match(section); match.hasMatch())
            sections[match.captured(1) + match.captured(2).toLower()] = section;
    }
    return sections;
}

/// Such as `summary --top`, for every option that a command's section defines or takes from a group that it names.
QStringList optionsIn(const QMap<QString, QString>& sections, const QString& definition)
{
    QStringList options;
    for (const QString& command : sections.keys()) {
        if (command.endsWith(u" options"))
            continue;
        QString text = sections[command];
        for (const QString& group : allCaptured(uR"((\w+ options))"_s, sections[command]))
            text += sections.value(group);
        options << command;
        for (const QString& option :
             allCaptured(uR"((?<![\w-])(--?[a-z][a-z-]*))"_s, allCaptured(definition, text).join(u' ')))
            options << command + u' ' + option;
    }
    return sortedOnce(options);
}

QStringList optionsOfTheProgram()
{
    QMap<QString, QString> helps{{QString(), QString::fromUtf8(runNnscope({u"--help"_s}).output)}};
    for (const QString& command : allCaptured(uR"(^  ([a-z]+)  )"_s, helps.first()))
        helps[command] = QString::fromUtf8(runNnscope({command, u"--help"_s}).output);
    // The manual names these once for all.
    for (QString& help : helps)
        help.remove(u"-h, --help"_s);
    return optionsIn(helps, uR"(^  ((?:-\w, )?--?[\w-]+))"_s);
}

QStringList lackingFrom(const QStringList& list, QStringList wanted)
{
    wanted.removeIf([&](const QString& entry) { return list.contains(entry); });
    return wanted;
}

/// A page as Help shows it.
struct ShownPage {
    explicit ShownPage(const QString& path)
    {
        ManualPage page;
        page.setSource(QUrl::fromLocalFile(path));
        for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& piece : block.textFormats()) {
                anchors << piece.format.anchorNames();
                for (const QString& target : {piece.format.anchorHref(), piece.format.toImageFormat().name()}) {
                    if (!target.isEmpty())
                        targets << page.source().resolved(QUrl(target));
                }
            }
        }
    }

    QStringList anchors;
    QList<QUrl> targets; ///< Of its links and pictures.
};

} // namespace

/// Holds the README, the manual and the man page to the program. docs/developing.md lists the rules.
class TestManual : public QObject {
    Q_OBJECT

    /// The samples, and files under the names that the manual gives to a user's own.
    static void fillWithInputs(const QDir& folder, const QString& arguments)
    {
        const char* model = arguments.contains(u"delegate.log") ? "models/partitions.tflite" : "small-int8.tflite";
        const std::pair<const char*, const char*> standIns[]{
            {"run.bin", "small-int8.23.08.bin"},
            {"run.bin.gz", "small-int8.23.08.bin"},
            {"run.json", "small-int8.23.08.json"},
            {"run.log", "small-int8.23.08.json"},
            {"model.tflite", model},
            {"litert.txt", "litert/small-int8.builtin.txt"},
            {"delegate.log", "litert/partitions-delegate.23.08.log"},
            {"gpu.log", "cases/accelerators/gpu-refusal-ignored.log"},
            {"before.bin", "residual.23.08.bin"},
            {"after.bin", "residual-slower.23.08.bin"},
            {"old.bin", "residual.23.08.bin"},
            {"new.bin", "residual-slower.23.08.bin"},
            {"baseline/1.bin", "residual.23.08.bin"},
            {"runs/1.bin", "residual-slower.23.08.bin"},
            {"history/1.bin", "residual.23.08.bin"},
            {"history/2.bin", "residual-slower.23.08.bin"},
            {"onnxruntime_profile_1.json", "onnxruntime/loop.off.1.26.json"},
            {"model.etdp", "executorch/partitions.xnnpack.etdp"},
            {"model.pte", "executorch/partitions.xnnpack.pte"},
            {"model.etrecord", "executorch/partitions.xnnpack.etrecord"},
            {"model.onnx", "onnxruntime/loop.onnx"},
            {"optimised.onnx", "onnxruntime/loop.onnx"},
        };
        for (const QString& name : {u"baseline"_s, u"runs"_s, u"history"_s, u"public"_s})
            QVERIFY(folder.mkdir(name));
        // Copies, so that no command can write to the source.
        for (const auto& [name, data] : standIns)
            QVERIFY2(QFile::copy(dataPath(data), folder.filePath(QString::fromUtf8(name))), data);
        QCOMPARE(QProcess::execute(u"cp"_s, {u"-r"_s, inSource(u"resources/samples/."_s), folder.path()}), 0);
    }

    /// Through the shell, for its patterns and quotes, and without a display.
    static CommandResult runIn(const QDir& folder, const QString& arguments)
    {
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        shell.setStandardInputFile(folder.filePath(u"run.log"_s));
        shell.start(u"sh"_s,
                    {u"-c"_s, u"unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM; exec \"$0\" "_s + arguments,
                     QCoreApplication::applicationDirPath() + u"/nnscope"_s});
        const bool exited = shell.waitForFinished(300'000) && shell.exitStatus() == QProcess::NormalExit;
        return {exited ? shell.exitCode() : -1, shell.readAllStandardOutput(), shell.readAllStandardError()};
    }

    QStringList m_options;

private slots:
    void initTestCase() { m_options = optionsOfTheProgram(); }

    void helpAndThePagesHaveTheSameOptions_data()
    {
        QTest::addColumn<QStringList>("described");
        QTest::newRow("manual") << optionsIn(sectionsOf(sourceText(u"docs/commands.md"_s), u"## "_s),
                                             uR"(^\| (`-[^|]*))"_s);
        const QString manPage = sourceText(u"resources/nnscope.1"_s).replace(u"\\-"_s, u"-"_s);
        QTest::newRow("man page") << optionsIn(sectionsOf(manPage, u".SS "_s), uR"(^\.TP\n(\.BI? -.*))"_s);
    }

    void helpAndThePagesHaveTheSameOptions()
    {
        QFETCH(const QStringList, described);
        QVERIFY(m_options.contains(u"export --size"_s) && m_options.contains(u" --ssh"_s));
        QCOMPARE(lackingFrom(described, m_options).join(u", "), QString());
        QCOMPARE(lackingFrom(m_options, described).join(u", "), QString());
    }

    void aCommandWorks_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QStringList>("shownOutput");
        QSet<QString> rows;
        for (const QString& page : manualPages()) {
            for (const auto& [arguments, shownOutput] : commandsIn(sourceText(page))) {
                const QString row = page + u": "_s + arguments;
                if (!rows.contains(row) || !shownOutput.isEmpty())
                    QTest::newRow(qUtf8Printable(row)) << arguments << shownOutput;
                rows << row;
            }
        }
        QVERIFY(rows.contains(u"README.md: summary run.bin"_s)
                && rows.contains(u"docs/capturing.md: run.bin run.log model.tflite"_s));
    }

    void aCommandWorks()
    {
        QFETCH(QString, arguments);
        QFETCH(const QStringList, shownOutput);
        const QTemporaryDir folder;
        fillWithInputs(folder.path(), arguments);

        const QString command = arguments.section(u' ', 0, 0);
        if (!m_options.contains(command)) {
            // The window checks its options before it looks for a display, and connects only after that.
            const QByteArray messages = runIn(folder.path(), arguments).messages;
            QVERIFY2(messages.contains("There is no display"), messages);
            if (arguments.startsWith(u'-'))
                return;
            arguments.prepend(u"summary "_s);
        } else if (command == u"record" || command == u"profile") {
            arguments = arguments.section(u" -- "_s, 0, 0) + u" --help"_s;
        }
        const CommandResult result = runIn(folder.path(), arguments);
        QVERIFY2(result.status == 0 || (result.status == 3 && arguments.contains(u"--fail-")), result.messages);

        const QString output = QString::fromUtf8(result.output);
        qsizetype position = 0;
        for (const QString& line : shownOutput) {
            const QString pattern = QRegularExpression::escape(line).replace(u"\\…"_s, u".*"_s);
            const auto match = QRegularExpression(u"(?m)^%1$"_s.arg(pattern)).match(output, position);
            QVERIFY2(match.hasMatch(), qUtf8Printable(line + u"\nis not in\n"_s + output));
            position = match.capturedEnd();
        }
    }

    void everyLinkLeadsSomewhere()
    {
        QHash<QString, ShownPage> pages;
        for (const QString& page : manualPages())
            pages.emplace(inSource(page), inSource(page));
        QStringList broken;
        QStringList used;
        for (const QString& page : manualPages()) {
            for (const QUrl& target : pages.find(inSource(page))->targets) {
                const QString file = target.toLocalFile();
                const auto other = pages.find(file);
                const bool hasHeading = other != pages.end() && other->anchors.contains(target.fragment());
                const bool isInstalled = file.startsWith(inSource(u"docs/"_s)) || page == u"README.md";
                if (target.isLocalFile()
                    && (!QFile::exists(file) || !isInstalled || (target.hasFragment() && !hasHeading)))
                    broken << page + u": "_s + target.toString();
                if (page == u"docs/index.md" || !file.endsWith(u".md"))
                    used << QFileInfo(file).fileName();
            }
        }
        QCOMPARE(broken.join(u'\n'), QString());
        const QStringList files =
            QDir(inSource(u"docs"_s)).entryList(QDir::Files) + QDir(inSource(u"docs/images"_s)).entryList(QDir::Files);
        QCOMPARE(lackingFrom(used, files).join(u", "), u"index.md"_s);
    }

    void theSamplesThatTheManualNamesAreInTheMenu()
    {
        QStringList titles;
        for (const Sample& sample : bundledSamples()) {
            titles << sample.title;
            const CommandResult result = runNnscope(QStringList{u"summary"_s} + sample.paths);
            QVERIFY2(result.status == 0 && result.messages.isEmpty(), result.messages);
        }
        QStringList named;
        for (const QString& page : manualPages())
            named << allCaptured(uR"((?:sample \*+|Try \*|Open Sample > )([A-Z][^*]+)\*)"_s,
                                 sourceText(page).simplified());
        QCOMPARE(sortedOnce(named), sortedOnce(titles));
    }
};

NNSCOPE_SUITE(TestManual)
#include "tst_manual.moc"
