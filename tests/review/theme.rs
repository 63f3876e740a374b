//! The theme's colours meet WCAG AA, in light and dark.

use regex_lite::Regex;

fn luminance(name: &str, scheme: usize) -> f64 {
    let pattern = Regex::new(&format!(r"--{name}: light-dark\(#(\w+), #(\w+)\)")).unwrap();
    let found = pattern
        .captures(include_str!("../../style/theme.css"))
        .unwrap();
    let [_, red, green, blue] = u32::from_str_radix(&found[scheme], 16)
        .unwrap()
        .to_be_bytes();
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

fn assert_contrast(inks: &[&str], grounds: &[&str], least: f64) {
    for (ink, ground) in inks
        .iter()
        .flat_map(|ink| grounds.iter().map(move |g| (ink, g)))
    {
        for scheme in [1, 2] {
            let (a, b) = (
                luminance(ink, scheme) + 0.05,
                luminance(ground, scheme) + 0.05,
            );
            let contrast = a.max(b) / a.min(b);
            assert!(
                contrast >= least,
                "{ink} on {ground}, scheme {scheme}: {contrast:.2}"
            );
        }
    }
}

#[test]
fn text_reads_on_every_background() {
    let inks = ["text", "text-muted", "accent", "ok", "warn", "bad"];
    let grounds = [
        "bg",
        "surface",
        "surface-2",
        "accent-soft",
        "ok-soft",
        "warn-soft",
        "bad-soft",
    ];
    assert_contrast(&inks, &grounds, 4.5);
    assert_contrast(&["on-accent"], &["accent", "accent-hover"], 4.5);
}

#[test]
fn bars_and_outlines_stand_out() {
    let inks = ["chart-kept", "chart-added", "chart-over", "border-strong"];
    assert_contrast(&inks, &["bg", "surface", "surface-2"], 3.0);
}
