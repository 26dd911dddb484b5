// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/browser.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope::test {

Browser::Browser()
{
    // Chromium reads descriptor 3 and writes 4.
    QStringList arguments{u"-c"_s, uR"(exec chromium "$@" 3<&0 4>&1 </dev/null >&2)"_s, u"sh"_s,
                          u"--user-data-dir="_s + m_home.filePath(u"profile"_s)};
    arguments += u"--headless --remote-debugging-pipe --disable-gpu --disable-dev-shm-usage --no-first-run "
                 "--disable-quic --disable-background-networking --disable-component-update --disable-sync "
                 "--disable-extensions --disable-back-forward-cache --password-store=basic"_s.split(u' ');
    arguments << u"--host-resolver-rules=MAP * ~NOTFOUND"_s;
    // It refuses to start as root with its sandbox.
    if (geteuid() == 0)
        arguments << u"--no-sandbox"_s;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : {u"HOME"_s, u"XDG_CONFIG_HOME"_s, u"XDG_CACHE_HOME"_s, u"XDG_DATA_HOME"_s})
        environment.insert(variable, m_home.path());
    m_process.setProcessEnvironment(environment);
    m_process.start(u"sh"_s, arguments << u"about:blank"_s);

    const QJsonValue target = call(u"Target.createTarget"_s, {{u"url"_s, u"about:blank"_s}}).value(u"targetId");
    m_session = call(u"Target.attachToTarget"_s, {{u"targetId"_s, target}, {u"flatten"_s, true}})
                    .value(u"sessionId")
                    .toString();
    for (const QString& domain : {u"Page"_s, u"Runtime"_s, u"Log"_s, u"Network"_s})
        call(domain + u".enable"_s);
    call(u"Page.setLifecycleEventsEnabled"_s, {{u"enabled"_s, true}});
}

Browser::~Browser()
{
    // It quits when its pipe closes.
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

void Browser::open(const QString& path)
{
    m_url = QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
    const QString load = call(u"Page.navigate"_s, {{u"url"_s, m_url}}).value(u"loaderId").toString();
    while (!m_loaded.contains(load))
        nextMessage();
}

QJsonValue Browser::evaluate(const QString& script)
{
    const QJsonObject answer =
        call(u"Runtime.evaluate"_s, {{u"expression"_s, script}, {u"returnByValue"_s, true}, {u"awaitPromise"_s, true}});
    if (answer.contains(u"exceptionDetails"))
        qFatal("%s: %s", qPrintable(script), QJsonDocument(answer).toJson().constData());
    return answer[u"result"][u"value"];
}

void Browser::click(const QString& selector)
{
    // The mouse goes by what has been drawn, so this waits for a frame after the scrolling.
    const QJsonValue place = evaluate(uR"((async () => {
        const target = document.querySelector(`%1`);
        target.scrollIntoView({block: "center", inline: "center"});
        await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const box = target.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    })())"_s.arg(selector));
    for (const QString& type : {u"mousePressed"_s, u"mouseReleased"_s}) {
        call(u"Input.dispatchMouseEvent"_s,
             {{u"type"_s, type},
              {u"x"_s, place[0]},
              {u"y"_s, place[1]},
              {u"button"_s, u"left"_s},
              {u"clickCount"_s, 1}});
    }
}

void Browser::type(const QString& selector, const QString& text)
{
    evaluate(u"{ const field = document.querySelector(`%1`); field.focus(); field.select(); }"_s.arg(selector));
    call(u"Input.insertText"_s, {{u"text"_s, text}});
}

void Browser::press(const QString& key)
{
    for (const QString& type : {u"rawKeyDown"_s, u"keyUp"_s})
        call(u"Input.dispatchKeyEvent"_s, {{u"type"_s, type}, {u"key"_s, key}});
}

void Browser::goBack()
{
    const QJsonObject history = call(u"Page.getNavigationHistory"_s);
    const QJsonValue entry = history[u"entries"][history[u"currentIndex"].toInt() - 1];
    m_url = entry[u"url"].toString().section(u'#', 0, 0);
    const qsizetype loads = m_loaded.size();
    call(u"Page.navigateToHistoryEntry"_s, {{u"entryId"_s, entry[u"id"]}});
    while (m_loaded.size() == loads)
        nextMessage();
}

void Browser::emulate(int width, const QString& media, const QString& scheme)
{
    call(u"Emulation.setDeviceMetricsOverride"_s,
         {{u"width"_s, width}, {u"height"_s, 800}, {u"deviceScaleFactor"_s, 1}, {u"mobile"_s, false}});
    const QJsonObject feature{{u"name"_s, u"prefers-color-scheme"_s}, {u"value"_s, scheme}};
    call(u"Emulation.setEmulatedMedia"_s, {{u"media"_s, media}, {u"features"_s, QJsonArray{feature}}});
}

void Browser::allowScripts(bool allowed)
{
    call(u"Emulation.setScriptExecutionDisabled"_s, {{u"value"_s, !allowed}});
}

QStringList Browser::takeComplaints()
{
    // What the page said before comes ahead of this answer.
    evaluate(u"0"_s);
    return std::exchange(m_complaints, {});
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters)
{
    QJsonObject request{{u"id"_s, ++m_calls}, {u"method"_s, method}, {u"params"_s, parameters}};
    if (!m_session.isEmpty())
        request[u"sessionId"] = m_session;
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
    for (;;) {
        const QJsonObject message = nextMessage();
        if (message.contains(u"error"))
            qFatal("%s: %s", qPrintable(method), QJsonDocument(message).toJson().constData());
        if (message[u"id"] == m_calls)
            return message[u"result"].toObject();
    }
}

QJsonObject Browser::nextMessage()
{
    while (!m_unread.contains('\0')) {
        if (m_process.bytesAvailable() == 0 && !m_process.waitForReadyRead(300'000))
            qFatal("Chromium does not answer. It said: %s", m_process.readAllStandardError().right(3000).constData());
        m_unread += m_process.readAllStandardOutput();
    }
    const QByteArray text = m_unread.first(m_unread.indexOf('\0'));
    m_unread.remove(0, text.size() + 1);

    QJsonObject message = QJsonDocument::fromJson(text).object();
    const QString method = message.value(u"method").toString();
    const QJsonValue parameters = message.value(u"params");
    if (method == u"Page.lifecycleEvent" && parameters[u"name"] == u"load"_s)
        m_loaded << parameters[u"loaderId"].toString();
    const QString url = parameters[u"request"][u"url"].toString();
    const bool isRequest = method == u"Network.requestWillBeSent" && url != m_url && !url.startsWith(u"data:");
    if (isRequest || method == u"Log.entryAdded" || method == u"Runtime.consoleAPICalled"
        || method == u"Runtime.exceptionThrown")
        m_complaints << QString::fromUtf8(text);
    return message;
}

} // namespace nnscope::test
