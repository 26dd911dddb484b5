// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/browser.h"
#include "tests/support/contrast.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The pages of `nnscope report`, as a browser shows them.
class TestBrowser : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::optional<Browser> m_browser;
    QString m_ssd;
    QString m_blazeFace;
    QString m_faster; ///< With a baseline.

    QString pageOf(const QString& name, const QStringList& arguments)
    {
        QString path = m_folder.filePath(name);
        const CommandResult result = runNnscope(QStringList{u"report"_s, u"-o"_s, path} + arguments);
        if (result.status != 0)
            qFatal("%s", result.messages.constData());
        return path;
    }

    /// The expression `of`, in terms of `e`, for each element that the selector finds and the page shows.
    QStringList shown(const QString& selector, const QString& of = u"e.textContent"_s)
    {
        const QString script =
            u"[...document.querySelectorAll(`%1`)].filter(e => e.getClientRects().length).map(e => String(%2))"_s;
        return m_browser->evaluate(script.arg(selector, of)).toVariant().toStringList();
    }

    /// What that function of pagechecks.js returns.
    QStringList checked(const QString& function)
    {
        const QByteArray script = readFile(QString::fromUtf8(NNSCOPE_SOURCE_DIR "/tests/app/pagechecks.js"));
        return m_browser->evaluate(u"(() => { %1 return %2(); })()"_s.arg(QString::fromUtf8(script), function))
            .toVariant()
            .toStringList();
    }

    QStringList layerNames() { return shown(u"#layers tbody th"_s, u"e.title || e.textContent"_s); }

    /// From the figures of another command.
    static QStringList ssdLayersBy(QStringView key)
    {
        const QByteArray summary = runNnscope({u"summary"_s, u"--json"_s, dataPath(SsdSample)}).output;
        std::multimap<qint64, QString, std::greater<>> layers;
        for (const QJsonValue layer : QJsonDocument::fromJson(summary)[u"networks"][0][u"layers"].toArray())
            layers.emplace((key == u"typical_ns" ? layer : layer[u"covered"])[key].toInteger(),
                           layer[u"label"].toString());
        QStringList labels;
        for (const auto& layer : layers)
            labels << layer.second;
        return labels;
    }

private slots:
    void initTestCase()
    {
        m_browser.emplace();
        m_ssd = pageOf(u"ssd.html"_s, {dataPath(SsdSample)});
        m_blazeFace =
            pageOf(u"blazeface.html"_s,
                   {dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json")});
        m_faster = pageOf(u"faster.html"_s,
                          {dataPath("residual.23.08.bin"), u"--baseline"_s, dataPath("residual-slower.23.08.bin")});
    }

    void init()
    {
        m_browser->allowScripts(true);
        m_browser->emulate(1280, u"screen"_s, u"light"_s);
    }

    void cleanup() { QCOMPARE(m_browser->takeComplaints(), QStringList()); }
    void cleanupTestCase() { m_browser.reset(); }

    void theTestSeesErrorsAndRequests()
    {
        const QString path = m_folder.filePath(u"bad.html"_s);
        writeFile(m_folder.filePath(u"other.css"_s), "p {}");
        writeFile(path, "<!DOCTYPE html><link rel=stylesheet href=other.css><script>noSuchFunction()</script>");
        m_browser->open(path);
        const QStringList complaints = m_browser->takeComplaints();
        QVERIFY(!complaints.filter(u"requestWillBeSent"_s).filter(u"other.css"_s).isEmpty());
        QVERIFY(!complaints.filter(u"noSuchFunction"_s).isEmpty());
    }

    void theTableSorts()
    {
        m_browser->open(m_ssd);
        const QString labels = u"#layers tbody th"_s;
        const QStringList byTotal = ssdLayersBy(u"typical_ns");
        QCOMPARE(shown(labels).size(), byTotal.size());
        QCOMPARE(shown(labels).mid(0, 20), byTotal.mid(0, 20));

        // By value, where the text would put 900 µs above 20 ms.
        const QString median = u"#layers thead th:nth-child(4)"_s;
        m_browser->click(median);
        QCOMPARE(shown(u"#layers [aria-sort=descending]"_s), QStringList(u"Median"_s));
        const QStringList byMedian = ssdLayersBy(u"median_ns");
        QCOMPARE(shown(labels).mid(0, 20), byMedian.mid(0, 20));
        m_browser->click(median);
        QCOMPARE(shown(labels).last(), byMedian.first());

        m_browser->click(u"#layers thead th:nth-child(6)"_s);
        m_browser->click(u"#layers thead th:nth-child(6)"_s);
        QCOMPARE(shown(u"#layers td:nth-child(6)"_s).mid(8, 3), (QStringList{u"9"_s, u"10"_s, u"11"_s}));
    }

    void theTableFilters()
    {
        m_browser->open(m_ssd);
        const QStringList all = layerNames();
        const QStringList wanted = all.filter(u"expanded_conv_3/"_s);
        QVERIFY(wanted.size() > 1 && wanted.size() < all.size());
        m_browser->type(u"#layers input"_s, u"EXPANDED_conv_3/"_s);
        QCOMPARE(layerNames(), wanted);
        QCOMPARE(shown(u"#layers output"_s), QStringList(u"%1 of %2 shown"_s.arg(wanted.size()).arg(all.size())));
        m_browser->click(u"#layers thead th"_s);
        QCOMPARE(layerNames().size(), wanted.size());
        m_browser->type(u"#layers input"_s, u"no such layer"_s);
        QCOMPARE(layerNames(), QStringList());
        m_browser->type(u"#layers input"_s, u" "_s);
        QCOMPARE(layerNames().size(), all.size());
    }

    void theFilterTakesSeveralWordsAndSurvivesBack()
    {
        m_browser->open(m_ssd);
        const QStringList wanted = layerNames().filter(u"expanded_conv_3/"_s).filter(u"depthwise"_s);
        QVERIFY(!wanted.isEmpty());
        m_browser->type(u"#layers input"_s, u"depthwise/  expanded_conv_3/"_s);
        QCOMPARE(layerNames(), wanted);
        m_browser->click(u"nav a"_s);
        m_browser->open(m_faster);
        m_browser->goBack();
        QCOMPARE(shown(u"#layers input"_s, u"e.value"_s), QStringList(u"depthwise/  expanded_conv_3/"_s));
        QCOMPARE(layerNames(), wanted);
    }

    void changeSortsWithItsSign()
    {
        m_browser->open(m_faster);
        const QString names = u"#changes tbody th"_s;
        QCOMPARE(shown(names).first(), u"block1/conv_a"_s);
        m_browser->click(u"#changes thead th:nth-child(2)"_s);
        QCOMPARE(shown(u"#changes [aria-sort=descending]"_s), QStringList(u"Change"_s));
        QCOMPARE(shown(names).last(), u"block1/conv_a"_s);
        QVERIFY(shown(u"#changes td.change"_s).first().startsWith(u'+'));
    }

    void aRowMarksWhatItStandsFor()
    {
        m_browser->open(m_blazeFace);
        const auto marked = [&](const QString& section) { return shown(section + u" .marked"_s).join(u'|'); };
        m_browser->click(u"#layers tbody th"_s);
        QCOMPARE(shown(u"#layers [aria-current] th"_s), QStringList(u"Conv2D 2 + ReLU"_s));
        QCOMPARE(shown(u"#charts .rows .marked"_s).filter(u"58.1 ms"_s).size(), 1);
        QVERIFY(!marked(u"#timeline"_s).isEmpty());
        QCOMPARE(shown(u"#graph .marked"_s).size(), 1);

        const QString first = marked(u"#timeline"_s);
        m_browser->press(u"ArrowDown"_s);
        QCOMPARE(shown(u".choice strong"_s), QStringList(u"Conv2D 17"_s));
        QVERIFY(!marked(u"#timeline"_s).isEmpty() && marked(u"#timeline"_s) != first);
        QCOMPARE(shown(u"#graph .marked"_s).size(), 1);
        m_browser->click(u".choice button"_s);
        QCOMPARE(shown(u"#timeline .marked"_s,
                       u"Math.abs(e.getBoundingClientRect().y - innerHeight / 2) < innerHeight / 2"_s)
                     .first(),
                 u"true"_s);

        m_browser->click(u"#blocks tbody tr:nth-child(2) th"_s);
        const QString block = shown(u"#blocks [aria-current] th"_s).join(u'|');
        QVERIFY2(marked(u"#timeline"_s).contains(block) && !marked(u"#graph"_s).isEmpty(), qPrintable(block));
        m_browser->press(u"Escape"_s);
        QCOMPARE(shown(u".marked, [aria-current], .choice"_s), QStringList());
    }

    void aBarTellsItsNameWhenTapped()
    {
        m_browser->emulate(360, u"screen"_s, u"light"_s);
        m_browser->open(m_blazeFace);
        m_browser->click(u"#charts .narrow .rows rect"_s);
        QVERIFY(shown(u".choice strong"_s).join(u' ').endsWith(u"58.1 ms · 17.7%"));
        QCOMPARE(shown(u"#layers [aria-current] th"_s), QStringList(u"Conv2D 2 + ReLU"_s));
    }

    void labelsStayApartOnSmallScreens()
    {
        const QString withModel = pageOf(u"model.html"_s,
                                         {dataPath("small-int8.23.08.bin"), dataPath("small-int8.tflite"),
                                          u"--baseline"_s, dataPath("litert/small-int8.builtin.txt")});
        QStringList found;
        for (const QString& page : {m_ssd, m_blazeFace, m_faster, withModel}) {
            m_browser->open(page);
            for (const int width : {320, 414, 560, 600, 768}) {
                m_browser->emulate(width, u"screen"_s, u"light"_s);
                QVERIFY(m_browser->evaluate(u"document.documentElement.scrollWidth"_s).toInt() <= width);
                QVERIFY(shown(u"svg text"_s).size() > 50);
                found += checked(u"labelFaults"_s);
            }
        }
        found.removeDuplicates();
        QVERIFY2(found.isEmpty(), qPrintable(found.join(u'\n')));
    }

    void textHasContrast()
    {
        QStringList pairs;
        for (const QString& page : {m_blazeFace, m_faster}) {
            m_browser->open(page);
            m_browser->click(u"tbody th"_s);
            for (const QString& scheme : {u"light"_s, u"dark"_s}) {
                m_browser->emulate(1280, u"screen"_s, scheme);
                pairs += checked(u"inksAndGrounds"_s);
            }
        }
        pairs.removeDuplicates();
        QVERIFY(pairs.size() > 30);
        pairs.removeIf([](const QString& pair) {
            return contrastOf(QColor(pair.left(7)), QColor(pair.right(7))) >= LeastContrast;
        });
        QVERIFY2(pairs.isEmpty(), qPrintable(pairs.join(u", ")));
    }

    void withoutScriptsAllIsThere()
    {
        m_browser->allowScripts(false);
        m_browser->open(m_ssd);
        QCOMPARE(layerNames().size(), std::ssize(loadTrace(SsdSample)->layers));
        QCOMPARE(shown(u"input, button"_s), QStringList());
        QCOMPARE(shown(u"svg"_s).size(), shown(u"figure"_s).size());
    }

    void itFitsTheScreenAndTheTheme_data()
    {
        QTest::addColumn<int>("width");
        QTest::addColumn<QString>("media");
        QTest::addColumn<QString>("scheme");
        QTest::addColumn<QString>("picture");
        QTest::newRow("desktop") << 1280 << "screen"
                                 << "light"
                                 << "wide";
        QTest::newRow("dark desktop") << 1280 << "screen"
                                      << "dark"
                                      << "wide";
        QTest::newRow("phone") << 360 << "screen"
                               << "light"
                               << "narrow";
        QTest::newRow("tablet") << 768 << "screen"
                                << "light"
                                << "medium";
        QTest::newRow("dark phone") << 360 << "screen"
                                    << "dark"
                                    << "narrow";
        QTest::newRow("paper") << 680 << "print"
                               << "dark"
                               << "wide";
    }

    void itFitsTheScreenAndTheTheme()
    {
        QFETCH(int, width);
        QFETCH(QString, media);
        QFETCH(QString, scheme);
        QFETCH(QString, picture);
        m_browser->emulate(width, media, scheme);
        m_browser->open(m_ssd);
        QCOMPARE(m_browser->evaluate(u"innerWidth"_s).toInt(), width);
        QVERIFY(m_browser->evaluate(u"document.documentElement.scrollWidth"_s).toInt() <= width);
        QCOMPARE(shown(u"#charts svg"_s, u"e.classList"_s), QStringList(shown(u"#charts figure"_s).size(), picture));
        const QString theme = media == u"print" ? u"light"_s : scheme;
        QCOMPARE(shown(u"#graph .light, #graph .dark"_s, u"e.classList"_s), QStringList(theme));

        const QString ink = theme == u"dark" ? u"rgb(227, 231, 237)"_s : u"rgb(29, 37, 48)"_s;
        QCOMPARE(shown(u"h1"_s, u"getComputedStyle(e).color"_s), QStringList(ink));
        QVERIFY(shown(u"#charts figure:first-of-type text"_s, u"getComputedStyle(e).fill"_s).contains(ink));
    }

    void namesStayText()
    {
        const QStringList names{u"</script><img src=x onerror=alert(1)>"_s, u"\" onclick=\"alert(2)"_s,
                                u"</text></svg><b>&amp;%1"_s, u"<!--</style>"_s};
        SyntheticRun run{SyntheticRun::chain(6), 8};
        for (int place = 0; place < names.size(); ++place)
            run.layers[place + 1].name = names[place].toStdString();
        const QString input = m_folder.filePath(u"<b>&lt;.bin"_s);
        writeFile(input, run.bytes());
        m_browser->open(pageOf(u"names.html"_s, {input, u"--baseline"_s, input}));

        const QString strangers = u"document.querySelectorAll('img, b, [onerror], [onclick]').length"_s;
        QCOMPARE(m_browser->evaluate(strangers), 0);
        QCOMPARE(m_browser->evaluate(u"document.scripts.length"_s), 1);
        QCOMPARE(shown(u"h1"_s), QStringList(u"<b>&lt;.bin"_s));
        for (const QString& name : names) {
            QVERIFY2(layerNames().contains(name), qPrintable(name));
            QVERIFY2(shown(u"#changes tbody th"_s, u"e.title || e.textContent"_s).contains(name), qPrintable(name));
        }
        QVERIFY(!shown(u"#charts text"_s).filter(u"<img src=x onerror=alert(1)>"_s).isEmpty());
        m_browser->click(u"#layers thead th"_s);
        m_browser->type(u"#layers input"_s, names[0]);
        QCOMPARE(layerNames(), QStringList(names[0]));
        QCOMPARE(m_browser->evaluate(strangers), 0);

        m_browser->open(pageOf(u"odd.html"_s, {dataPath("odd-names.23.08.bin")}));
        const TracePtr odd = loadTrace("odd-names.23.08.bin");
        QCOMPARE(layerNames().size(), std::ssize(odd->layers));
        for (const Layer& layer : odd->layers)
            QVERIFY2(!layerNames().filter(layer.displayName.left(200)).isEmpty(), qPrintable(layer.displayName));
    }

    void thePolicyStopsAnyOtherScript()
    {
        const QString path = m_folder.filePath(u"tampered.html"_s);
        writeFile(path,
                  readFile(pageOf(u"small.html"_s, {dataPath("timeline-off.23.08.bin")}))
                      .replace("<main>", "<main><script>window.ran = true</script>"));
        m_browser->open(path);
        QCOMPARE(m_browser->evaluate(u"[document.scripts.length, 'ran' in window]"_s), (QJsonArray{2, false}));
        QVERIFY(!m_browser->takeComplaints().filter(u"Content Security Policy"_s).isEmpty());
    }
};

NNSCOPE_SUITE(TestBrowser)
#include "tst_browser.moc"
