// Optional, for a page that embeds charts: fits each chart's frame to its height.
addEventListener("message", ({ source, data }) => {
  const height = data?.pbenchHeight;
  if (!Number.isFinite(height)) return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.style.height = `${height}px`;
  }
});

// Charts that loaded before this script have already said their height, so ask again.
for (const frame of document.querySelectorAll("iframe")) frame.contentWindow?.postMessage("pbenchHeight", "*");
